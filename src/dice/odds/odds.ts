import { type Fraction, isWhole, operateExactly, roundFraction, toFraction } from "../arithmetic.ts";
import { d20Of } from "../d20.ts";
import { worthOf } from "../pool.ts";
import { type Dice, isPool, type Pool, type Rounding } from "../tree.ts";
import { absolute, spreadOfGroup, spreadOfRolledCount } from "./groups.ts";
import { spreadOfPool } from "./pools.ts";
import { budgetOf, type Charge, COST, combine, endless, finite, negated, type Spread, spreadOfMap } from "./spread.ts";

export interface Odds {
  mean: number;
  min: number;
  /** Infinity when explosions leave no highest total. */
  max: number;
  /** Ascending. */
  outcomes: { total: number; chance: number }[];
}

/** In steps: about 100 ms and 5 ms of work. */
const BUDGET = 30_000_000;
const QUICK_BUDGET = 1_500_000;

interface Context {
  charge: Charge;
  spreadOf(pool: Pool): Spread;
}

/** Remembers each pool's odds in `known`, where a caller can replace one and work the tree out again. */
function contextOf(charge: Charge): { context: Context; known: Map<Pool, Spread> } {
  const known = new Map<Pool, Spread>();
  const spreadOf = (pool: Pool): Spread => {
    if (!known.has(pool)) known.set(pool, spreadOfPool(pool, charge));
    return known.get(pool) as Spread;
  };
  return { context: { charge, spreadOf }, known };
}

/** Works out the chance of every total from the tree. Throws a `limit` error rather than take long. */
export function oddsOf(dice: Dice, { quick = false }: { quick?: boolean } = {}): Odds {
  const { context } = contextOf(budgetOf(quick ? QUICK_BUDGET : BUDGET));
  const { totals, chances, min, max } = spreadOfTree(dice, context);
  const outcomes = totals.map((total, at) => ({ total, chance: chances[at] as number }));
  return { min, max, outcomes, mean: outcomes.reduce((sum, { total, chance }) => sum + total * chance, 0) };
}

/** The totals that go with one natural d20. Their chances add up to the chance of that natural. */
export interface Branch {
  natural: number | undefined;
  spread: Spread;
}

/** No rule tells the naturals from 2 to 14 apart, so one of them stands for all. */
const ORDINARY_NATURAL = 10;

/** Splits the odds of a roll by its natural d20. Any other roll has one branch. */
export function branchesOf(dice: Dice, charge: Charge): Branch[] {
  const { context, known } = contextOf(charge);
  const d20 = d20Of(dice);
  if (!d20) return [{ natural: undefined, spread: spreadOfTree(dice, context) }];
  const faces = spreadOfPool({ ...d20, min: undefined, max: undefined }, charge);
  const byNatural = new Map<number | undefined, Map<number, number>>();
  faces.totals.forEach((face, at) => {
    const worth = worthOf(d20, face);
    const natural = worth !== face ? undefined : face > 1 && face < 15 ? ORDINARY_NATURAL : face;
    const worths = byNatural.get(natural) ?? new Map<number, number>();
    byNatural.set(natural, worths.set(worth, (worths.get(worth) ?? 0) + (faces.chances[at] as number)));
  });
  return Array.from(byNatural, ([natural, worths]) => {
    known.set(d20, spreadOfMap(worths, [Infinity, -Infinity]));
    return { natural, spread: spreadOfTree(dice, context) };
  });
}

function spreadOfTree(dice: Dice, context: Context): Spread {
  if (typeof dice === "number") return { totals: [dice], chances: [1], min: dice, max: dice };
  if (isPool(dice)) return context.spreadOf(dice);
  if ("op" in dice) {
    return combine(dice.op, spreadOfTree(dice.left, context), spreadOfTree(dice.right, context), context.charge);
  }
  if ("tag" in dice) return spreadOfTree(dice.of, context);
  if ("group" in dice)
    return spreadOfGroup(
      dice,
      dice.group.map((member) => spreadOfTree(member, context)),
      context.charge,
    );
  if ("size" in dice) return spreadOfRolledCount(spreadOfTree(dice.size, context), dice.pool, context.charge);
  if (dice.call === "abs") return absolute(spreadOfTree(dice.of, context), context.charge);
  if (dice.call === "negate") return negated(spreadOfTree(dice.of, context));
  return rounded(dice.call, fractionsOf(dice.of, context), context.charge);
}

/** Unrounded outcomes, and the values at the corners of their range, which may be endless. */
interface Fractions {
  values: [value: Fraction, chance: number][];
  ends: [low: Fraction, high: Fraction];
}

function fractionsOf(dice: Dice, context: Context): Fractions {
  if (typeof dice !== "number" && !isWhole(dice)) {
    if ("tag" in dice) return fractionsOf(dice.of, context);
    if ("call" in dice) return fractionsOf({ op: "-", left: 0, right: dice.of }, context);
    if ("op" in dice) {
      const [a, b] = [fractionsOf(dice.left, context), fractionsOf(dice.right, context)];
      context.charge(a.values.length * b.values.length * COST.fraction);
      const ends = a.ends
        .flatMap((left) => b.ends.map((right) => operateExactly(dice.op, left, right)))
        .sort((x, y) => Number(operateExactly("-", x, y)[0]));
      return {
        values: a.values.flatMap(([left, p]) =>
          b.values.map(([right, q]): [Fraction, number] => [operateExactly(dice.op, left, right), p * q]),
        ),
        ends: [ends[0] as Fraction, ends[3] as Fraction],
      };
    }
  }
  const { totals, chances, min, max } = spreadOfTree(dice, context);
  context.charge(totals.length * COST.hashed);
  return {
    values: totals.map((total, at) => [toFraction(total), chances[at] as number]),
    ends: [toFraction(finite(min)), toFraction(finite(max))],
  };
}

function rounded(rounding: Rounding, { values, ends }: Fractions, charge: Charge): Spread {
  charge(values.length * COST.fraction);
  const chances = new Map<number, number>();
  for (const [value, chance] of values) {
    const total = roundFraction(rounding, value);
    chances.set(total, (chances.get(total) ?? 0) + chance);
  }
  const end = (value: Fraction): number => {
    const rough = endless(Number(value[0] / value[1]));
    return Number.isFinite(rough) ? roundFraction(rounding, value) : rough;
  };
  return spreadOfMap(chances, [end(ends[0]), end(ends[1])]);
}
