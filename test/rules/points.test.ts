import fc from "fast-check";
import { expect, test } from "vitest";
import { cpText } from "../../src/core/holdings.ts";
import { gain, heldOf, settle } from "../../src/rules/balances.ts";
import { type Balances, capOf } from "../../src/rules/currency.ts";
import { dnd2014 } from "../../src/rules/presets/dnd-2014.ts";
import { dnd2024 } from "../../src/rules/presets/dnd-2024.ts";
import { SYSTEMS } from "../../src/rules/presets/index.ts";
import { inspiration } from "../../src/rules/presets/inspiration.ts";
import { pf2e } from "../../src/rules/presets/pf2e.ts";

test.each([
  [3, 25, "7.5 CP"],
  [3, 7, "2.1 CP"],
  [1, 1, "0.1 CP"],
  [99, 1_000_000, "9900000 CP"],
])("%i points at a gap of %i are %s", (points, gap, cp) => {
  expect(cpText(settle(inspiration, points, gap).cp ?? Number.NaN)).toBe(cp);
});

test.each([
  ["inspiration", inspiration, { converted: 1, percent: 10, cp: null, kept: 0, lapsed: 0 }],
  ["D&D 2014", dnd2014, { kept: 1, lapsed: 0, cp: 0 }],
  ["D&D 2024", dnd2024, { kept: 1, lapsed: 0, cp: 0 }],
  ["Pathfinder", pf2e, { kept: 0, lapsed: 1, cp: 0 }],
])("at a session's end, one point of %s with no gap", (_, system, settled) => {
  expect(settle(system, 1, null)).toMatchObject(settled);
});

test("no system passes its cap, and an end accounts for every point", () => {
  const accounts = fc.property(
    fc.constantFrom(...SYSTEMS),
    fc.array(fc.integer({ min: 1, max: 99 })),
    fc.nat(1),
    fc.integer({ min: 1, max: 999 }),
    (system, awards, unearned, gap) => {
      const points = heldOf(
        system,
        awards.reduce<Balances>((held, amount) => gain(system, held, amount), {}),
      );
      expect(points).toBe(
        Math.min(
          capOf(system),
          awards.reduce((a, b) => a + b, 0),
        ),
      );
      const { kept, lapsed, converted, cp } = settle(system, points, gap, unearned);
      const percent = typeof system.end === "object" ? system.end.percent : 0;
      expect(Number.isInteger(percent)).toBe(true);
      expect([kept + lapsed + converted, cp]).toEqual([points, converted * gap * percent]);
    },
  );
  fc.assert(accounts, { seed: 2 });
});

test("a system's ids are fit for buttons, and are its own", () => {
  for (const ids of [SYSTEMS.map(({ id }) => id), ...SYSTEMS.map(({ spends }) => spends.map(({ id }) => id))]) {
    expect(new Set([...ids, "favor", "off"]).size).toBe(ids.length + 2);
    for (const id of ids) expect(id).toMatch(/^[a-z0-9-]{1,20}$/);
  }
});
