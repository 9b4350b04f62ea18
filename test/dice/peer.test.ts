import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";
import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { rollDice } from "../../src/dice/index.ts";
import { facesFrom } from "../../src/dice/random.ts";
import { diceOf, joined, SEED, seededWords } from "./support.ts";

const text = fc.constantFrom<string>;
const sides = text("d4", "d6", "d20", "d100");

// The peer draws a whole pool before it rerolls or explodes, so the same faces reach the same dice only in a pool of one.
const pool = fc.oneof(
  joined(fc.integer({ min: 3, max: 8 }), sides, text("", "min2", "max3"), text("", "kh2", "kl1", "dl1", "dh2", "k1")),
  joined(text("1"), sides, text("!", "!>=3", "ro<=2", "ro=1")),
  text(
    "4dF",
    "2d%",
    "7d10>=7f<=2",
    "{1d8, 2d6, 1d10+1}kh2",
    "{1d8!, 1d6!}kh1",
    "max(1d6, 1d8)",
    "abs(1d6-1d8)",
    "1d6!p",
  ),
);
const term = fc.oneof(pool, joined(text("("), pool, text("+2)*3", "-7)*2")));
const rounded = joined(text("floor(", "ceil("), term, text("/2)", "/4)", "*1.5)"));
const expression = joined(term, text("+", "-", "*"), fc.oneof(term, rounded, fc.nat(20)));

const integer = vi.spyOn(NumberGenerator.generator, "integer");
afterAll(() => integer.mockRestore());

test("totals match rpg-dice-roller's on the same faces, where the dialects agree", () => {
  const property = fc.property(expression, fc.nat(), (input, seed) => {
    const theirs = facesFrom(seededWords(seed));
    integer.mockImplementation((min: number, max: number) => min - 1 + theirs(max - min + 1));
    const [ours] = rollDice(diceOf(input), facesFrom(seededWords(seed)));
    expect(ours?.total).toBe(new DiceRoll(input).total + 0);
  });
  fc.assert(property, { seed: SEED, numRuns: 500 });
});
