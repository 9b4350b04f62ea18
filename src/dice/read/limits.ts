// The checks that need a whole roll: how many dice it draws, and how large each step of its arithmetic can get.
import { isWhole } from "../arithmetic.ts";
import { DICE_LIMITS, DiceError, TOTAL_TOO_LARGE, withCommas } from "../errors.ts";
import { chanceOfFaces, facesOf, keptCount, sizeOf, tallyOf } from "../pool.ts";
import { type Dice, type Group, isOperation, isPool, type Operator, type Pool, partsOf, type Tally } from "../tree.ts";
import { faultIn } from "./modifiers.ts";

export const TOO_LONG: string = `A roll can be up to ${DICE_LIMITS.characters} characters long. Try a shorter one.`;
export const TOO_MANY_DICE: string = `I can roll up to ${withCommas(DICE_LIMITS.dice)} dice at once, counting repeats, explosions and rerolls. Try fewer.`;

export function tooManyRolls(text: string): DiceError {
  return new DiceError("limit", `I can make up to ${DICE_LIMITS.rolls} rolls at once. Send the rest separately.`, text);
}

interface Range {
  low: number;
  high: number;
  /** How many dice it draws on average. A roll that would usually run out of dice is refused before it starts. */
  draws: number;
}

/** Where a number stands: alone or in a sum, in a product, or inside a rounding function. */
type Role = "whole" | "factor" | "unrounded";

/** Bounds each step of the arithmetic, and refuses a decimal that nothing would round. `text` is for errors. */
export function rangeOf(dice: Dice, text: string, role: Role = "whole"): Range {
  if (typeof dice === "number") {
    if (role !== "whole" || Number.isInteger(dice)) return { low: dice, high: dice, draws: 0 };
    const position = Math.max(0, text.indexOf(String(dice).replace(/^0/, "")));
    throw new DiceError(
      "broken",
      "A decimal can only multiply or divide, as in 2d6*1.5. Use a whole number here.",
      text,
      position,
    );
  }
  if (isPool(dice)) return rangeOfPool(dice, text);
  if (isOperation(dice)) {
    const inner = role === "unrounded" ? role : dice.op === "*" || dice.op === "/" ? "factor" : "whole";
    return checked(rangeAfter(dice.op, rangeOf(dice.left, text, inner), rangeOf(dice.right, text, inner)), text);
  }
  if ("tag" in dice) return rangeOf(dice.of, text, role);
  if ("size" in dice) {
    const { low, high, draws } = rangeOfPool(dice.pool, text);
    return { low: Math.min(low, 0), high, draws: draws + rangeOf(dice.size, text).draws };
  }
  if ("call" in dice && dice.call !== "abs") {
    const { low, high, draws } = rangeOf(dice.of, text, dice.call === "negate" ? role : "unrounded");
    return dice.call === "negate"
      ? { low: -high, high: -low, draws }
      : { low: Math.floor(low), high: Math.ceil(high), draws };
  }
  if (role === "unrounded" && !partsOf(dice).every(isWhole)) {
    throw new DiceError(
      "broken",
      "Round each part of a group or function by itself, as in max(1, ceil(1d6/2)).",
      text,
      0,
    );
  }
  if ("group" in dice) return checked(rangeOfGroup(dice, text), text);
  const { low, high, draws } = rangeOf(dice.of, text);
  return { low: 0, high: Math.max(-low, high), draws };
}

function checked(range: Range, text: string): Range {
  if (Math.max(-range.low, range.high) > DICE_LIMITS.total) throw new DiceError("limit", TOTAL_TOO_LARGE, text);
  return range;
}

function refuseFault(target: Pool | Group, text: string): void {
  const fault = faultIn(target);
  if (fault) throw new DiceError("broken", fault, text, 0);
}

function rangeOfPool(pool: Pool, text: string): Range {
  refuseFault(pool, text);
  const kept = keptCount(pool, pool.count);
  const most = pool.explode ? DICE_LIMITS.dice : kept;
  const draws = expectedDraws(pool);
  if (pool.successes) return rangeOfCount(pool, most, draws);
  return pool.sides === "F" ? { low: -kept, high: kept, draws } : { low: kept, high: pool.sides * most, draws };
}

function rangeOfCount({ doubles, failures }: Tally, most: number, draws: number): Range {
  return { low: failures ? -most : 0, high: doubles ? 2 * most : most, draws };
}

function rangeOfGroup(group: Group, text: string): Range {
  refuseFault(group, text);
  const members = group.group.map((member) => rangeOf(member, text));
  const draws = members.reduce((sum, member) => sum + member.draws, 0);
  if (group.successes) return rangeOfCount(group, members.length, draws);
  const lows = members.map(({ low }) => low);
  const highs = members.map(({ high }) => high);
  return { low: tallyOf(group, lows), high: tallyOf(group, highs), draws };
}

function expectedDraws(pool: Pool): number {
  if (!pool.once && !pool.until && !pool.explode && !pool.unique) return pool.count;
  const sides = sizeOf(facesOf(pool));
  if (pool.unique)
    return Array.from({ length: pool.count }, (_, taken) => sides / (sides - taken)).reduce((a, b) => a + b);
  const perDie = (1 + sizeOf(pool.once) / sides) / (1 - sizeOf(pool.until) / sides);
  return (pool.count * perDie) / (1 - (pool.explode ? chanceOfFaces(pool, pool.explode) : 0));
}

function rangeAfter(op: Operator, left: Range, right: Range): Range {
  const { low: a, high: b } = left;
  const { low: c, high: d } = right;
  const draws = left.draws + right.draws;
  if (op === "+") return { low: a + c, high: b + d, draws };
  if (op === "-") return { low: a - d, high: b - c, draws };
  if (op === "*") return spanning(a * c, a * d, b * c, b * d, draws);
  return c <= 0 && d >= 0 ? spanning(a, -a, b, -b, draws) : spanning(a / c, a / d, b / c, b / d, draws);
}

function spanning(a: number, b: number, c: number, d: number, draws: number): Range {
  return { low: Math.min(a, b, c, d), high: Math.max(a, b, c, d), draws };
}
