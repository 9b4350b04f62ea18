import { evaluate } from "./arithmetic.ts";
import { totalOfPool } from "./pool.ts";
import type { Random } from "./random.ts";
import { rollDice } from "./roll.ts";
import { type Dice, type Game, poolsOf, type Rolled, replacePool } from "./tree.ts";

/** Damage on a critical hit: twice the dice in D&D, and twice the total in Pathfinder. */
export function criticalDice(dice: Dice, game: Game): Dice {
  if (game === "pf2e") return { op: "*", left: dice, right: 2 };
  return poolsOf(dice).reduce((tree, pool) => replacePool(tree, pool, { ...pool, count: pool.count * 2 }), dice);
}

/** A result for `criticalDice(dice, game)` that keeps the faces already rolled. */
export function rollCritical(dice: Dice, rolled: Rolled, game: Game, random: Random): Rolled {
  const more = game === "dnd" ? rollDice(dice, random)[0]?.dice : undefined;
  const pools = rolled.dice.map((own, place) => [...own, ...(more?.[place] ?? [])]);
  let next = 0;
  return { total: evaluate(criticalDice(dice, game), (pool) => totalOfPool(pool, pools[next++] ?? [])), dice: pools };
}
