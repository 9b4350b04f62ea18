// Rolling, showing and rerolling the dice that are more than a sum: pools that count, groups, chains and rolled counts.
import { expect, test } from "vitest";
import {
  bonusOf,
  criticalDice,
  formatRolled,
  isD20Roll,
  listDice,
  printDice,
  readRoll,
  rerollDie,
  rollAll,
  rollCritical,
  rollsOf,
} from "../../src/dice/index.ts";
import { diceOf, errorOf, rollOf, scripted } from "./support.ts";

const ROOMY = { room: 1000, escape: (tag: string) => tag };

test.each<[string, number[], number, string]>([
  ["5d10 t7 ds10 f1", [7, 6, 10, 1, 9], 3, "5d10t>=7ds>=10f<=1 (7✓, 6, 10✓✓, 1✗, 9✓)"],
  ["3d6kl2 tl3", [3, 4, 1], 2, "3d6kl2t<=3 (3✓, ~~4~~, 1✓)"],
  ["2d6! t5", [6, 5, 2], 2, "2d6!t>=5 (6!✓, 5✓, 2)"],
  ["2d4!!kh1", [4, 1, 3], 5, "2d4!!kh1 (4!, 1→5, ~~3~~)"],
  ["2d4!! t6", [4, 2, 3], 1, "2d4!!t>=6 (4!, 2→6✓, 3)"],
  ["2d6!p", [6, 6, 2, 3], 15, "2d6!p (6!, 6!-1, 2-1, 3)"],
  ["3d6u", [2, 2, 5, 5, 2, 1], 8, "3d6u (2, ~~2~~, 5, ~~5~~, ~~2~~, 1)"],
  ["4d6km2", [6, 1, 3, 4], 7, "4d6km2 (~~6~~, ~~1~~, 3, 4)"],
  ["2d20rh1kl1", [1, 15, 1], 1, "2d20rh1kl1 (~~1~~, ~~15~~, 1)"],
  ["{1d8!, 1d6!}kh1+1", [5, 6, 1], 8, "{~~1d8! (5)~~, 1d6! (6!, 1)}kh1 + 1"],
  ["{2d6kh1, 1d4}kl1", [5, 2, 3], 3, "{~~2d6kh1 (5, 2)~~, 1d4 (3)}kl1"],
  ["{d20+2, d20}t12", [10, 11], 1, "{1d20 (10) + 2✓, 1d20 (11)}t>=12"],
  ["max(1, 1d6-3)", [2], 1, "max(1, ~~1d6 (2) - 3~~)"],
  ["abs(d6-d6)", [2, 5], 3, "abs(1d6 (2) - 1d6 (5))"],
  ["(1d4)d8", [2, 7, 3], 10, "(1d4 (2))d8 (7, 3)"],
])("%s on %j totals %d", (input, faces, total, shown) => {
  const { dice, rolled } = rollOf(input, ...faces);
  expect(rolled.total).toBe(total);
  expect(formatRolled(dice, rolled, ROOMY)).toBe(shown);
});

test.each<[string, number[], number, number[], number]>([
  ["(1d4)d8", [2, 7, 3], 0, [3, 5], 15],
  ["(1d4)d8", [2, 7, 3], 0, [1], 7],
  ["2d6u", [2, 5], 0, [5, 6], 11],
  ["2d4!!kh1", [4, 1, 3], 1, [3], 7],
  ["{d8, d6}kh1", [5, 2], 0, [1], 2],
])("in %s on %j, rerolling die %d with %j gives %d", (input, faces, index, fresh, total) => {
  const { dice, rolled } = rollOf(input, ...faces);
  expect(rerollDie(dice, rolled, index, scripted(...fresh)).total).toBe(total);
});

test.each<[string, "dnd" | "pf2e", number[], number[], string, number]>([
  ["2d6+1d4[fire]+3", "dnd", [1, 2, 3], [4, 5, 1], "4d6+2d4[fire]+3", 19],
  ["2d6kh1+1", "dnd", [6, 5], [1, 2], "2d6kh1+2d6kh1+1", 9],
  ["(1d2)d6*2", "dnd", [1, 4], [2, 1, 1], "((1d2)d6+(1d2)d6)*2", 12],
  ["2d6+3", "pf2e", [1, 2], [], "(2d6+3)*2", 12],
])("critical %s in %s keeps the faces %j", (input, game, faces, more, doubled, total) => {
  const { dice, rolled } = rollOf(input, ...faces);
  const critical = criticalDice(dice, game);
  const result = rollCritical(dice, rolled, game, scripted(...more));
  expect(printDice(critical)).toBe(doubled);
  expect(result.total).toBe(total);
  expect(
    listDice(critical, result)
      .map(({ face }) => face)
      .sort(),
  ).toEqual([...faces, ...more].sort());
});

test("the rolls of one command share the limit on dice", () => {
  const rolls = rollsOf(readRoll("2#300d6; 1d6!"));
  expect(rollAll(rolls, () => 1).map((repeats) => repeats.map(({ total }) => total))).toEqual([[300, 300], [1]]);
  let draws = 0;
  expect(errorOf(() => rollAll(rolls, () => (++draws <= 1000 ? 6 : 1))).kind).toBe("limit");
});

test.each(["1d20t>=10", "{1d20, 1d12}kh1", "(1d20)d6", "(1d1)d20"])("%s is no d20 roll", (input) => {
  expect(isD20Roll(diceOf(input))).toBe(false);
});

test.each([
  ["d20+1d4+5-2[cover]", 3],
  ["2d20kh1-1", -1],
  ["2d6+3", 0],
])("the bonus of %s is %d", (input, bonus) => {
  expect(bonusOf(diceOf(input))).toBe(bonus);
});
