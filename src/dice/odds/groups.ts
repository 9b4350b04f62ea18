// The odds of the parts of a tree that choose among totals: groups, `abs()` and rolled counts.
import { keptRun, scoreOf, tallyOf } from "../pool.ts";
import type { Group, Pool } from "../tree.ts";
import { spreadOfPool } from "./pools.ts";
import { type Charge, COST, combine, negated, type Spread, spreadOfMap } from "./spread.ts";

export function spreadOfGroup(group: Group, members: Spread[], charge: Charge): Spread {
  const [start, end] = keptRun(group, members.length);
  const scored = (spread: Spread): Spread => mapped(spread, (total) => scoreOf(group, total), charge);
  if (end - start === members.length) return members.map(scored).reduce((a, b) => combine("+", a, b, charge));
  if (start === members.length - 1) return scored(members.reduce((a, b) => higher(a, b, charge)));
  if (end === 1) return scored(negated(members.map(negated).reduce((a, b) => higher(a, b, charge))));

  charge(members.reduce((ways, { totals }) => ways * totals.length, COST.hashed + 10 * members.length ** 2));
  const chances = new Map<number, number>();
  const visit = (totals: number[], chance: number): void => {
    const member = members[totals.length];
    if (!member) add(chances, tallyOf(group, totals), chance);
    else
      for (const [at, total] of member.totals.entries())
        visit([...totals, total], chance * (member.chances[at] as number));
  };
  visit([], 1);
  const ends = (["min", "max"] as const).map((side) =>
    tallyOf(
      group,
      members.map((member) => member[side]),
    ),
  );
  return spreadOfMap(chances, [Math.min(...ends), Math.max(...ends)]);
}

/** The higher of two totals. One is the higher when the other is below it, and ties go to the first. */
function higher(a: Spread, b: Spread, charge: Charge): Spread {
  charge((a.totals.length + b.totals.length) * COST.hashed);
  const chances = new Map<number, number>();
  for (const [own, other, winsTies] of [
    [a, b, true],
    [b, a, false],
  ] as const) {
    let beaten = 0;
    let next = 0;
    own.totals.forEach((total, at) => {
      while ((other.totals[next] ?? Infinity) < total + Number(winsTies)) beaten += other.chances[next++] as number;
      if (beaten > 0) add(chances, total, beaten * (own.chances[at] as number));
    });
  }
  return spreadOfMap(chances, [Math.max(a.min, b.min), Math.max(a.max, b.max)]);
}

export function absolute(spread: Spread, charge: Charge): Spread {
  return mapped(spread, Math.abs, charge);
}

export function spreadOfRolledCount(counts: Spread, pool: Pool, charge: Charge): Spread {
  const chances = new Map<number, number>();
  let [min, max] = [Infinity, -Infinity];
  counts.totals.forEach((count, index) => {
    const spread = spreadOfPool({ ...pool, count }, charge);
    charge(spread.totals.length * COST.outcome);
    for (const [at, total] of spread.totals.entries()) {
      add(chances, total, (spread.chances[at] as number) * (counts.chances[index] as number));
    }
    [min, max] = [Math.min(min, spread.min), Math.max(max, spread.max)];
  });
  return spreadOfMap(chances, [min, max]);
}

function mapped(spread: Spread, change: (total: number) => number, charge: Charge): Spread {
  charge(spread.totals.length * COST.hashed);
  const chances = new Map<number, number>();
  for (const [at, total] of spread.totals.entries()) add(chances, change(total), spread.chances[at] as number);
  const ends = [change(spread.min), change(spread.max)];
  return spreadOfMap(chances, [Math.min(...ends), Math.max(...ends)]);
}

function add(chances: Map<number, number>, total: number, chance: number): void {
  chances.set(total, (chances.get(total) ?? 0) + chance);
}
