import fc from "fast-check";
import { expect, test } from "vitest";
import { readRoll, rollDice } from "../../src/dice/index.ts";
import { favorChance, forecast } from "../../src/rules/chances.ts";
import { gainPoints, settlePoints } from "../../src/rules/currency.ts";
import { dnd2014 } from "../../src/rules/presets/dnd-2014.ts";
import { dnd2024 } from "../../src/rules/presets/dnd-2024.ts";
import { SYSTEMS } from "../../src/rules/presets/index.ts";
import { inspiration } from "../../src/rules/presets/inspiration.ts";
import { pf2e } from "../../src/rules/presets/pf2e.ts";
import { meetsDc, type RollState } from "../../src/rules/roll.ts";
import { cpText } from "../../src/views/holdings.ts";

test.each([
  [3, 25, "7.5 CP"],
  [3, 7, "2.1 CP"],
  [1, 1, "0.1 CP"],
  [99, 1_000_000, "9900000 CP"],
])("%i points at a gap of %i are %s", (points, gap, cp) => {
  expect(cpText(settlePoints(inspiration, points, gap).cp ?? Number.NaN)).toBe(cp);
});

test.each([
  ["inspiration", inspiration, { converted: 1, percent: 10, cp: null, kept: 0, lapsed: 0 }],
  ["D&D 2014", dnd2014, { kept: 1, lapsed: 0, cp: 0 }],
  ["D&D 2024", dnd2024, { kept: 1, lapsed: 0, cp: 0 }],
  ["Pathfinder", pf2e, { kept: 0, lapsed: 1, cp: 0 }],
])("at a session's end, one point of %s with no gap", (_, system, settled) => {
  expect(settlePoints(system, 1, null)).toMatchObject(settled);
});

test("no system passes its cap, and an end accounts for every point", () => {
  const accounts = fc.property(
    fc.constantFrom(...SYSTEMS),
    fc.array(fc.integer({ min: 1, max: 99 })),
    fc.nat(1),
    fc.integer({ min: 1, max: 999 }),
    (system, awards, unearned, gap) => {
      const { points } = awards.reduce((purse, amount) => gainPoints(system, purse, amount), { points: 0, spare: 0 });
      expect(points).toBe(
        Math.min(
          system.cap,
          awards.reduce((a, b) => a + b, 0),
        ),
      );
      const { kept, lapsed, converted, cp } = settlePoints(system, points, gap, unearned);
      const percent = typeof system.unspent === "object" ? system.unspent.percent : 0;
      expect(Number.isInteger(percent)).toBe(true);
      expect([kept + lapsed + converted, cp]).toEqual([points, converted * gap * percent]);
    },
  );
  fc.assert(accounts, { seed: 2 });
});

test("a system's ids are fit for buttons, and are its own", () => {
  for (const ids of [SYSTEMS.map(({ id }) => id), ...SYSTEMS.map(({ bonuses }) => bonuses.map(({ id }) => id))]) {
    expect(new Set([...ids, "favor", "off"]).size).toBe(ids.length + 2);
    for (const id of ids) expect(id).toMatch(/^[a-z0-9-]{1,20}$/);
  }
});

test("the chances shown for Favor, before and after the d20, match a count of every outcome", () => {
  const counts = fc.property(
    fc.integer({ min: -5, max: 15 }),
    fc.integer({ min: 1, max: 40 }),
    fc.integer({ min: 1, max: 5 }),
    fc.boolean(),
    (plus, dc, steps, naturalOneFails) => {
      const reading = readRoll(`d20${plus < 0 ? "" : "+"}${plus} dc ${dc}`);
      const sides = 2 + 2 * steps;
      let met = 0;
      for (let d20 = 1; d20 <= 20; d20++) {
        const state: RollState = {
          dice: reading.dice,
          results: rollDice(reading.dice, () => d20),
          typed: "",
          dc,
          naturalOneFails,
        };
        const faces = Array.from({ length: sides }, (_, i) =>
          meetsDc({ ...state, favor: { entry: 1, sides, face: i + 1 } }),
        ).filter(Boolean).length;
        expect(favorChance(state, dc, steps).value).toBe(faces / sides);
        met += faces;
      }
      const { prospects } = forecast(reading, {
        favor: true,
        keepD4: false,
        points: naturalOneFails ? inspiration : undefined,
      });
      expect(prospects[steps]?.chance?.value).toBeCloseTo(met / (20 * sides), 10);
    },
  );
  fc.assert(counts, { seed: 3 });
});
