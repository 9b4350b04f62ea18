import { DICE_LIMITS, DiceError, TOTAL_TOO_LARGE } from "./errors.ts";
import { tallyOf } from "./pool.ts";
import { type Dice, isOperation, isPool, type Operator, type Pool, type Rounding } from "./tree.ts";

/** The bottom is always positive. */
export type Fraction = [top: bigint, bottom: bigint];

export const DECIMAL_PLACES: number = 6;
const SCALE = 10 ** DECIMAL_PLACES;

export function toFraction(value: number): Fraction {
  return Number.isInteger(value) ? [BigInt(value), 1n] : [BigInt(Math.round(value * SCALE)), BigInt(SCALE)];
}

export function operateExactly(op: Operator, [a, b]: Fraction, [c, d]: Fraction): Fraction {
  if (op === "+") return [a * d + c * b, b * d];
  if (op === "-") return [a * d - c * b, b * d];
  if (op === "*") return [a * c, b * d];
  if (c === 0n) throw dividedByZero();
  return c < 0n ? [-a * d, b * -c] : [a * d, b * c];
}

export function roundFraction(rounding: Rounding, [top, bottom]: Fraction): number {
  if (rounding === "round") return roundFraction("floor", [2n * top + bottom, 2n * bottom]);
  const rest = top % bottom;
  const step = rounding === "floor" ? (rest < 0n ? -1n : 0n) : rest > 0n ? 1n : 0n;
  return checked(Number(top / bottom + step));
}

/** One step of arithmetic, rounded down to a whole number. */
export function operate(op: Operator, a: number, b: number): number {
  if (!Number.isInteger(a) || !Number.isInteger(b)) {
    return roundFraction("floor", operateExactly(op, toFraction(a), toFraction(b)));
  }
  if (op === "/" && b === 0) throw dividedByZero();
  // Whole numbers within the limit are far enough below 2^53 for floats to get all four exactly right.
  return checked(op === "+" ? a + b : op === "-" ? a - b : op === "*" ? a * b : Math.floor(a / b));
}

/** Gives a pool's total, when it has `count` dice. */
export type TotalOf = (pool: Pool, count: number) => number;

/** The total of a tree. `totalOf` is called for each pool, left to right. */
export function evaluate(dice: Dice, totalOf: TotalOf): number {
  if (typeof dice === "number") return dice;
  if (isPool(dice)) return totalOf(dice, dice.count);
  if (isOperation(dice)) return operate(dice.op, evaluate(dice.left, totalOf), evaluate(dice.right, totalOf));
  if ("group" in dice)
    return tallyOf(
      dice,
      dice.group.map((member) => evaluate(member, totalOf)),
    );
  if ("tag" in dice) return evaluate(dice.of, totalOf);
  if ("size" in dice) return totalOf(dice.pool, evaluate(dice.size, totalOf));
  if (dice.call === "negate") return 0 - evaluate(dice.of, totalOf);
  if (dice.call === "abs") return Math.abs(evaluate(dice.of, totalOf));
  return roundFraction(dice.call, evaluateExactly(dice.of, totalOf));
}

/** Inside `floor()`, `ceil()` and `round()` nothing is rounded until the bracket closes. */
function evaluateExactly(dice: Dice, totalOf: TotalOf): Fraction {
  if (typeof dice === "number") return toFraction(dice);
  if ("op" in dice) {
    return operateExactly(dice.op, evaluateExactly(dice.left, totalOf), evaluateExactly(dice.right, totalOf));
  }
  if ("tag" in dice) return evaluateExactly(dice.of, totalOf);
  if ("call" in dice && dice.call === "negate") return operateExactly("-", [0n, 1n], evaluateExactly(dice.of, totalOf));
  return toFraction(evaluate(dice, totalOf));
}

/** Whether a tree gives a whole number without any rounding. */
export function isWhole(dice: Dice): boolean {
  if (typeof dice === "number") return Number.isInteger(dice);
  if ("op" in dice) return dice.op !== "/" && isWhole(dice.left) && isWhole(dice.right);
  return "tag" in dice || ("call" in dice && dice.call === "negate") ? isWhole(dice.of) : true;
}

function checked(total: number): number {
  if (Math.abs(total) > DICE_LIMITS.total) throw new DiceError("limit", TOTAL_TOO_LARGE);
  // Adding zero turns -0 into 0.
  return total + 0;
}

function dividedByZero(): DiceError {
  return new DiceError("limit", "Those dice can end up dividing by zero. Divide by something that is never 0.");
}
