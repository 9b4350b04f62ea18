import { evaluate } from "./arithmetic.ts";
import { totalOfPool } from "./pool.ts";
import type { Random } from "./random.ts";
import { rollDice } from "./roll.ts";
import {
  type Dice,
  type Die,
  type Game,
  isPool,
  mapPools,
  type Pool,
  poolsOf,
  type Rolled,
  type RolledCount,
} from "./tree.ts";

/** Damage on a critical hit: twice the dice in D&D, and twice the total in Pathfinder. */
export function criticalDice(dice: Dice, game: Game): Dice {
  if (game === "pf2e") return { op: "*", left: dice, right: 2 };
  return mapPools(dice, (pool) =>
    canMerge(pool) ? { ...pool, count: pool.count * 2 } : { op: "+", left: pool, right: structuredClone(pool) },
  );
}

/** Rolling `2d6kh1` twice is not `4d6kh1`, so dice that depend on each other stay in pools of their own. */
function canMerge(pool: Pool | RolledCount): pool is Pool {
  return isPool(pool) && !pool.keep && !pool.unique && !pool.oneReroll;
}

/** A result for `criticalDice(dice, game)` that keeps the faces already rolled. */
export function rollCritical(dice: Dice, rolled: Rolled, game: Game, random: Random): Rolled {
  const pools = game === "pf2e" ? rolled.dice : withMoreDice(dice, rolled, random);
  let next = 0;
  return { total: evaluate(criticalDice(dice, game), (pool) => totalOfPool(pool, pools[next++] ?? [])), dice: pools };
}

function withMoreDice(dice: Dice, rolled: Rolled, random: Random): Die[][] {
  const pools: Die[][] = [];
  let next = 0;
  mapPools(dice, (pool) => {
    const before = rolled.dice.slice(next, next + poolsOf(pool).length);
    const both = [...before, ...rollDice(pool, random).flatMap((more) => more.dice)];
    pools.push(...(canMerge(pool) ? [both.flat()] : both));
    next += before.length;
    return pool;
  });
  return pools;
}
