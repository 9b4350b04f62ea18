import fc from "fast-check";
import { expect, test } from "vitest";
import { gain } from "../../src/rules/balances.ts";
import { DIE_NAMES, favor, pass, possiblePasses, sidesOf, stepsOf } from "../../src/rules/presets/favor.ts";

const steps = (die: string) => DIE_NAMES.indexOf(die);

test("awards climb the dice and hold at the d12", () => {
  expect([0, 1, 2, 3, 4, 5].map((steps) => sidesOf(gain(favor, { steps }, 1).steps ?? 0))).toEqual([
    4, 6, 8, 10, 12, 12,
  ]);
  expect([0, 4, 6, 8, 10, 12].map(stepsOf)).toEqual([0, 1, 2, 3, 4, 5]);
});

test.each([
  // The first row is the rulebook's own example.
  ["d10", "d6", 3, "d4", "d12", 0],
  ["d10", "d6", 1, "d8", "d8", 0],
  ["d10", "d10", 3, "d8", "d12", 2],
  ["d4", "none", 1, "none", "d4", 0],
  ["d12", "none", 5, "none", "d12", 0],
])("%s offers %s %i steps, leaving %s and %s", (giver, recipient, offered, kept, got, snapped) => {
  const absorbed = offered - snapped;
  expect(pass(steps(giver), steps(recipient), offered, false)).toEqual({
    giver: steps(kept),
    recipient: steps(got),
    absorbed,
    snapped,
  });
});

test.each([
  ["d8", "d12", 1, false, "recipient is full"],
  ["d6", "none", 3, false, "holds too few"],
  ["none", "d4", 1, false, "holds none"],
  ["d4", "none", 1, true, "keeps the d4"],
  ["d8", "none", 3, true, "keeps the d4"],
])("%s cannot offer %s %i steps (keep-d4 %s): %s", (giver, recipient, offered, keepD4, reason) => {
  expect(pass(steps(giver), steps(recipient), offered, keepD4)).toBe(reason);
});

test("any run of passes conserves steps, and no die leaves its bounds", () => {
  const move = fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 3 }), fc.nat(4));
  const party = fc.array(fc.nat(5), { minLength: 4, maxLength: 4 });
  const sum = (list: number[]) => list.reduce((a, b) => a + b);
  const conserves = fc.property(party, fc.array(move), fc.boolean(), (start, moves, keepD4) => {
    const held = [...start];
    for (const [from, offset, pick] of moves) {
      const to = (from + offset) % 4;
      const result = possiblePasses(held[from] ?? 0, held[to] ?? 0, keepD4)[pick];
      if (!result) continue;
      [held[from], held[to]] = [result.giver, result.recipient];
      expect(result.giver).toBeGreaterThanOrEqual(keepD4 ? 1 : 0);
      expect(result.recipient).toBeLessThanOrEqual(5);
      expect(result.snapped === 0 || result.recipient === 5).toBe(true);
    }
    expect(sum(held)).toBe(sum(start));
  });
  fc.assert(conserves, { seed: 1 });
});
