import { evaluate } from "../arithmetic.ts";
import { d20Of, naturalD20, naturalOf } from "../d20.ts";
import { DICE_LIMITS, DiceError } from "../errors.ts";
import { among, chanceOfFaces, endOfChain, faceOf, facesOf, sizeOf, totalOfPool } from "../pool.ts";
import { hasRerollLeft } from "../roll.ts";
import { type Dice, type Die, type Pool, partsOf, poolsOf, type Rolled } from "../tree.ts";
import { type Branch, branchesOf } from "./odds.ts";
import { TAIL } from "./pools.ts";
import { budgetOf, type Charge, combine } from "./spread.ts";

/** The flags come from the range of totals, not from `value`, which can round to 0 or 1. */
export interface Chance {
  value: number;
  certain: boolean;
  impossible: boolean;
}

/** Whether a result counts. Of the naturals, it may tell apart only 1 and 15 to 20. */
export type Test = (total: number, natural: number | undefined) => boolean;

/** In steps: about 200 ms and 10 ms of work, since a d20 roll is worked out once for each natural that matters. */
const TEST_BUDGET = 60_000_000;
const QUICK_TEST_BUDGET = 3_000_000;

/** `/odds` asks many questions of one tree, and each would otherwise work it out again. */
const knownBranches = new WeakMap<object, Branch[]>();

/** The exact chance that a roll passes a test. `plus` is rolled too, and added to the total. */
export function chanceThat(dice: Dice, test: Test, options: { quick?: boolean; plus?: Dice } = {}): Chance {
  const charge = budgetOf(options.quick ? QUICK_TEST_BUDGET : TEST_BUDGET);
  const branches = (typeof dice === "object" && knownBranches.get(dice)) || branchesOf(dice, charge);
  if (typeof dice === "object") knownBranches.set(dice, branches);
  const added = options.plus === undefined ? undefined : branchesOf(options.plus, charge);
  let value = 0;
  let passes = false;
  let fails = false;
  for (const { natural, spread } of branches) {
    const spreads = added?.map((each) => combine("+", spread, each.spread, charge)) ?? [spread];
    for (const { totals, chances, min, max } of spreads) {
      // The ends are tested too, since totals that are too rare to list can still happen.
      [...totals, min, max].forEach((total, at) => {
        const passed = test(total, natural);
        if (passed) value += chances[at] ?? 0;
        passes ||= passed;
        fails ||= !passed;
      });
    }
  }
  return chanceOf(value, !fails, !passes);
}

/** In steps: about 5 ms of work. */
const BUDGET = 1_500_000;

/** The best chance of passing a test by rerolling one die, or undefined when that would take long to work out. */
export function chanceByOneDie(dice: Dice, rolled: Rolled, test: Test): Chance | undefined {
  if (hasRolledCount(dice)) return undefined;
  try {
    return chancesByDie(dice, rolled, test, budgetOf(BUDGET)).reduce(
      (best, each) => (each.certain || best.impossible || (!best.certain && each.value > best.value) ? each : best),
      chanceOf(0, false, true),
    );
  } catch (error) {
    if (error instanceof DiceError) return undefined;
    throw error;
  }
}

function hasRolledCount(dice: Dice): boolean {
  return typeof dice !== "number" && ("size" in dice || partsOf(dice).some(hasRolledCount));
}

/** The ways that a die can fall when it is rolled again beside `others`, which may limit its faces or its reroll. */
function fallsBeside(pool: Pool, others: Die[], charge: Charge): [faces: number[], chance: number][] {
  if (!hasRerollLeft(pool, others)) return fallsOf({ count: 1, sides: pool.sides }, charge);
  const taken = new Set(others.map(faceOf));
  const free = fallsOf(pool, charge).filter(([faces]) => !pool.unique || !taken.has(faces[0] as number));
  return pool.unique ? free.map(([faces]) => [faces, 1 / free.length]) : free;
}

function chancesByDie(dice: Dice, rolled: Rolled, test: Test, charge: Charge): Chance[] {
  const pools = poolsOf(dice);
  const totals = pools.map((pool, place) => totalOfPool(pool, rolled.dice[place] ?? []));
  const d20 = d20Of(dice);
  const natural = naturalD20(dice, rolled);
  const stepsToEvaluate = 10 * JSON.stringify(dice).length;
  return pools.flatMap((pool, place) => {
    const own = rolled.dice[place] ?? [];
    const faces = own.map(faceOf);
    const independent = pool.unique || pool.oneReroll ? undefined : fallsOf(pool, charge);
    // Dice that show the same are the same choice, unless they were added to other dice.
    const isJoined = pool.compound || pool.penetrate || pool.oneReroll;
    const choices = new Map(
      faces.map((_, at) => [isJoined ? at : faces.slice(at, endOfChain(pool, faces, at)).join(), at]),
    );
    return [...choices.values()].map((at) => {
      const length = endOfChain(pool, faces, at) - at;
      const chains = independent ?? fallsBeside(pool, own.toSpliced(at, length), charge);
      const saving = chains.filter(([chain]) => {
        charge(stepsToEvaluate + (faces.length + chain.length) * (pool.keep || isJoined ? 80 : 8));
        const after = faces.toSpliced(at, length, ...chain);
        const changed = totals.with(place, totalOfPool(pool, after));
        let next = 0;
        const total = evaluate(dice, () => changed[next++] as number);
        return test(total, pool === d20 ? naturalOf(pool, after) : natural);
      });
      const value = saving.reduce((sum, [, chance]) => sum + chance, 0);
      return chanceOf(value, saving.length === chains.length, saving.length === 0);
    });
  });
}

/** Every way that one die and its explosions can fall. */
function fallsOf(pool: Pool, charge: Charge): [faces: number[], chance: number][] {
  const [low, high] = facesOf(pool);
  const burst = pool.explode ? chanceOfFaces(pool, pool.explode) : 0;
  const chains: [number[], number][] = [];
  let open: [number[], number][] = [[[], 1]];
  for (let left = 1; left >= TAIL; left *= burst) {
    charge(open.length * sizeOf([low, high]) * 200);
    const before = open;
    open = [];
    for (let face = low; face <= high; face++) {
      const chance = chanceOfFaces(pool, [face, face]);
      if (chance === 0) continue;
      for (const [faces, sofar] of before)
        (among(pool.explode, face) ? open : chains).push([[...faces, face], sofar * chance]);
    }
  }
  // One very long chain stands for the tail, so that a far target is unlikely and not impossible.
  const top = open.at(-1)?.[0][0];
  if (top !== undefined) chains.push([Array<number>(DICE_LIMITS.dice).fill(top), 0]);
  return chains;
}

function chanceOf(value: number, certain: boolean, impossible: boolean): Chance {
  return { value: certain ? 1 : impossible ? 0 : Math.min(value, 1), certain, impossible };
}
