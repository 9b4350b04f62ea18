import { DICE_LIMITS } from "../errors.ts";
import { among, chanceOfFaces, facesOf, keptRun, scoreOf, sizeOf, worthOf } from "../pool.ts";
import type { Pool } from "../tree.ts";
import { type RankedDie, sumOfRanks, sumOfUniqueRanks, worthsOf } from "./keep.ts";
import { type Charge, mixOfRuns, only, type Run, type Spread, spreadOfRun, sumOfRuns, tooLarge } from "./spread.ts";

/** Explosions are followed until longer runs of them, all together, are less likely than this. */
export const TAIL: number = 1e-12;

export function spreadOfPool(pool: Pool, charge: Charge): Spread {
  charge(sizeOf(facesOf(pool)) * 100);
  if (pool.count === 0) return spreadOfRun(only(0), 0, 0, charge);
  if (pool.unique) return spreadOfUnique(pool, charge);
  if (pool.oneReroll) return spreadWithOneReroll(pool, charge);
  if (pool.compound || pool.penetrate) return spreadOfChains(pool, charge);
  if (pool.explode) return spreadOfExploding(pool, chanceOfFaces(pool, pool.explode), charge);
  return spreadOfDice(pool, counted(pool, facesThat(pool, false)), charge);
}

/** A pool of dice that fall independently, each like `die`. */
function spreadOfDice(pool: Pool, die: RankedDie, charge: Charge): Spread {
  const [start, end] = keptRun(pool, pool.count);
  const [least, most] = worthsOf(die);
  const run = sumOfKept(die, pool.count, start, end, charge);
  return spreadOfRun(run, (end - start) * least + 0, (end - start) * most + 0, charge);
}

function sumOfKept(die: RankedDie, count: number, start: number, end: number, charge: Charge): Run {
  if (start <= 0 && end >= count) return sumOfCopies(runOf(die), count, charge);
  return sumOfRanks(die, count, Math.max(start, 0), Math.min(end, count), charge);
}

/**
 * However a pool explodes, it ends with `count` dice that did not explode and some number that did. Given that
 * number, the two groups are independent, which turns explosions into a weighted mix of plain pools.
 */
function spreadOfExploding(pool: Pool, burst: number, charge: Charge): Spread {
  const calm = counted(pool, facesThat(pool, false));
  const bursting = counted(pool, facesThat(pool, true));
  const [[leastCalm, mostCalm], [leastBurst, mostBurst]] = [worthsOf(calm), worthsOf(bursting)];
  const weights = explosionCounts(pool.count, burst, charge);
  if (!pool.keep) {
    const one = runOf(bursting);
    let added = only(0);
    const parts = weights.map((weight, extra): [number, Run] => {
      if (extra > 0) added = sumOfRuns(added, one, charge);
      return [weight, added];
    });
    const run = sumOfRuns(sumOfCopies(runOf(calm), pool.count, charge), mixOfRuns(parts, charge), charge);
    const min = leastBurst < 0 ? -Infinity : pool.count * leastCalm;
    return spreadOfRun(run, min, mostBurst > 0 ? Infinity : pool.count * mostCalm, charge);
  }

  // Ranking the two groups separately needs one to lie wholly above the other.
  const isAbove = pool.successes ? pool.explode?.[1] === pool.sides : true;
  if (!isAbove || leastBurst < mostCalm || (pool.successes && leastBurst < 0)) throw tooLarge();
  const parts = weights.map((weight, extra): [number, Run] => {
    const [start, end] = keptRun(pool, pool.count + extra);
    const high = sumOfKept(bursting, extra, start - pool.count, end - pool.count, charge);
    return [weight, sumOfRuns(sumOfKept(calm, pool.count, start, end, charge), high, charge)];
  });
  const highest = (extra: number): number => {
    const [start, end] = keptRun(pool, pool.count + extra);
    const low = Math.max(0, Math.min(end, pool.count) - start);
    return low * mostCalm + (end - start - low) * mostBurst;
  };
  const many = 2 * DICE_LIMITS.dice;
  const run = mixOfRuns(parts, charge);
  return spreadOfRun(run, run.from, highest(many + 1) > highest(many) ? Infinity : highest(many), charge);
}

/** Compounding and penetrating dice: a die with all that it added is one die with more faces. */
function spreadOfChains(pool: Pool, charge: Charge): Spread {
  const bursting = runOf(facesThat(pool, true));
  if (pool.penetrate) bursting.from -= 1;
  let chain = runOf(facesThat(pool, false));
  const parts = explosionCounts(1, chanceOfFaces(pool, pool.explode ?? [1, 0]), charge).map(
    (weight, extra): [number, Run] => {
      if (extra > 0) chain = sumOfRuns(chain, bursting, charge);
      return [weight, chain];
    },
  );
  const { from, chances } = mixOfRuns(parts, charge);
  charge(chances.length * 40);
  const sums: RankedDie = Array.from(chances, (chance, at) => [from + at, chance]);
  const spread = spreadOfDice(
    pool,
    counted(
      pool,
      sums.filter(([, chance]) => chance > 0),
    ),
    charge,
  );
  if (bursting.from + bursting.chances.length === 1) return spread;

  // The chains that were too rare to follow still bound the total.
  const endless = pool.successes || pool.max ? scoreOf(pool, worthOf(pool, DICE_LIMITS.total)) : Infinity;
  const [start, end] = keptRun(pool, pool.count);
  const far = (end - start) * endless;
  return { ...spread, min: Math.min(spread.min, far), max: Math.max(spread.max, far) };
}

function spreadOfUnique(pool: Pool, charge: Charge): Spread {
  const worths = facesThat(pool, false).map(([face]) => scoreOf(pool, worthOf(pool, face)));
  const run = sumOfUniqueRanks(worths, pool.count, ...keptRun(pool, pool.count), charge);
  const possible = (chance: number): boolean => chance > 0;
  return spreadOfRun(
    run,
    run.from + run.chances.findIndex(possible),
    run.from + run.chances.findLastIndex(possible),
    charge,
  );
}

/** A halfling's d20s, of which the highest or the lowest is kept, and only one 1 is rolled again. */
function spreadWithOneReroll(pool: Pool, charge: Charge): Spread {
  const { count } = pool;
  const sides = sizeOf(facesOf(pool));
  const allWithin = (low: number, high: number): number => {
    const share = (high - low + 1) / sides;
    const withoutOnes = (Math.max(0, high - Math.max(low, 2) + 1) / sides) ** count;
    // With any 1 among the dice, one 1 is replaced. A second 1 stays, so it is allowed only when `low` is 1.
    const withOnes = low === 1 ? share ** count - withoutOnes : (count / sides) * share ** (count - 1);
    return withoutOnes + withOnes * share;
  };
  const keepsLowest = keptRun(pool, count)[0] === 0;
  const faces: RankedDie = Array.from({ length: sides }, (_, below) => [
    below + 1,
    keepsLowest
      ? allWithin(below + 1, sides) - allWithin(below + 2, sides)
      : allWithin(1, below + 1) - allWithin(1, below),
  ]);
  return spreadOfDice({ count: 1, sides }, counted(pool, faces), charge);
}

/** The faces that do or do not explode, with their chances given that the die shows one of them. */
function facesThat(pool: Pool, explode: boolean): RankedDie {
  const [low, high] = facesOf(pool);
  const faces: RankedDie = [];
  for (let face = low; face <= high; face++) {
    const chance = among(pool.explode, face) === explode ? chanceOfFaces(pool, [face, face]) : 0;
    if (chance > 0) faces.push([face, chance]);
  }
  const sum = faces.reduce((total, [, chance]) => total + chance, 0);
  return faces.map(([face, chance]) => [face, chance / sum]);
}

/** Replaces each face by what it adds to the total, and joins neighbours that add the same. */
function counted(pool: Pool, faces: RankedDie): RankedDie {
  const die: RankedDie = [];
  for (const [face, chance] of faces) {
    const worth = scoreOf(pool, worthOf(pool, face));
    const last = die.at(-1);
    if (last?.[0] === worth) last[1] += chance;
    else die.push([worth, chance]);
  }
  return die;
}

function runOf(die: RankedDie): Run {
  const [from, most] = worthsOf(die);
  const chances = new Float64Array(most - from + 1);
  for (const [worth, chance] of die) chances[worth - from] = (chances[worth - from] as number) + chance;
  return { from, chances };
}

/** The chances of 0, 1, 2… explosions among `count` dice: a negative binomial, cut at the tail. */
function explosionCounts(count: number, burst: number, charge: Charge): number[] {
  const weights: number[] = [];
  let log = count * Math.log1p(-burst);
  for (let extra = 0; ; extra++) {
    charge(100);
    const weight = Math.exp(log);
    weights.push(weight);
    // The ratio only falls, so a geometric series bounds all that is left.
    const ratio = (burst * (count + extra)) / (extra + 1);
    if (ratio < 1 && (weight * ratio) / (1 - ratio) < TAIL) return weights;
    log += Math.log(ratio);
  }
}

function sumOfCopies(die: Run, count: number, charge: Charge): Run {
  if (count <= 1) return count === 1 ? die : only(0);
  // Charging for the last and largest step first refuses a hopeless pool before any work is done.
  const width = (count >> 1) * (die.chances.length - 1) + 1;
  charge(width * (width + 2));
  const half = sumOfCopies(die, count >> 1, charge);
  const even = sumOfRuns(half, half, () => {});
  return count % 2 === 0 ? even : sumOfRuns(even, die, charge);
}
