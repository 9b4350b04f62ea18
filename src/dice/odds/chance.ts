import { evaluate } from "../arithmetic.ts";
import { naturalD20 } from "../d20.ts";
import { DICE_LIMITS, DiceError } from "../errors.ts";
import { among, chanceOfFaces, endOfChain, faceOf, facesOf, sizeOf, totalOfPool } from "../pool.ts";
import { type Dice, type Pool, poolsOf, type Rolled } from "../tree.ts";
import { branchesOf, type Odds } from "./odds.ts";
import { TAIL } from "./pools.ts";
import { budgetOf, type Charge, combine } from "./spread.ts";

/** The flags come from the range of totals, not from `value`, which can round to 0 or 1. */
export interface Chance {
  value: number;
  certain: boolean;
  impossible: boolean;
}

export interface ChanceOptions {
  /** The sides of one more die, added to the total. */
  plusDie?: number | undefined;
  /** A natural 1 on the kept d20 fails, whatever the total. */
  naturalOneFails?: boolean | undefined;
}

export function chanceToMeet(odds: Odds, dc: number, { plusDie = 0, naturalOneFails }: ChanceOptions = {}): Chance {
  const counted = (naturalOneFails && odds.withoutNaturalOne) || odds;
  let value = 0;
  for (const { total, chance } of counted.outcomes) {
    if (plusDie > 0) value += (chance * Math.max(0, Math.min(plusDie, total + plusDie - dc + 1))) / plusDie;
    else if (total >= dc) value += chance;
  }
  return chanceOf(value, counted === odds && odds.min + Math.min(plusDie, 1) >= dc, counted.max + plusDie < dc);
}

/** Whether a result counts. Of the naturals, it may tell apart only 1 and 15 to 20. */
export type Test = (total: number, natural: number | undefined) => boolean;

/** The exact chance that a roll passes a test. `plus` is rolled too, and added to the total. */
export function chanceThat(dice: Dice, test: Test, options: { quick?: boolean; plus?: Dice } = {}): Chance {
  const charge = budgetOf(options.quick ? 3_000_000 : 60_000_000);
  const added = options.plus === undefined ? [] : branchesOf(options.plus, charge);
  let [value, passes, fails] = [0, false, false];
  for (const { natural, spread } of branchesOf(dice, charge)) {
    const spreads = added.length > 0 ? added.map((each) => combine("+", spread, each.spread, charge)) : [spread];
    for (const { totals, chances, min, max } of spreads) {
      [...totals, min, max].forEach((total, at) => {
        if (test(total, natural)) [value, passes] = [value + (chances[at] ?? 0), true];
        else fails = true;
      });
    }
  }
  return chanceOf(value, !fails, !passes);
}

/** In steps: about 5 ms of work. */
const BUDGET = 1_500_000;

/** The best chance of reaching `dc` by rerolling one die, or undefined when that would take long to work out. */
export function chanceToSaveByOneDie(dice: Dice, rolled: Rolled, dc: number): Chance | undefined {
  return chanceByOneDie(dice, rolled, (total) => total >= dc);
}

export function chanceByOneDie(dice: Dice, rolled: Rolled, test: Test): Chance | undefined {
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

function chancesByDie(dice: Dice, rolled: Rolled, test: Test, charge: Charge): Chance[] {
  const pools = poolsOf(dice);
  const totals = pools.map((pool, place) => totalOfPool(pool, rolled.dice[place] ?? []));
  const stepsToEvaluate = 10 * JSON.stringify(dice).length;
  return pools.flatMap((pool, place) => {
    const faces = (rolled.dice[place] ?? []).map(faceOf);
    const chains = chainsOf(pool, charge);
    // Dice that show the same are the same choice.
    const choices = new Map(faces.map((_, at) => [faces.slice(at, endOfChain(pool, faces, at)).join(), at]));
    return [...choices.values()].map((at) => {
      const others = faces.toSpliced(at, endOfChain(pool, faces, at) - at);
      const saving = chains.filter(([chain]) => {
        charge(stepsToEvaluate + (others.length + chain.length) * (pool.keep ? 80 : 8));
        const changed = totals.with(place, totalOfPool(pool, others.concat(chain)));
        let next = 0;
        const natural = naturalD20(dice, { total: 0, dice: rolled.dice.with(place, others.concat(chain)) });
        return test(
          evaluate(dice, () => changed[next++] as number),
          natural,
        );
      });
      const value = saving.reduce((sum, [, chance]) => sum + chance, 0);
      return chanceOf(value, saving.length === chains.length, saving.length === 0);
    });
  });
}

/** Every way that one die and its explosions can fall. */
function chainsOf(pool: Pool, charge: Charge): [faces: number[], chance: number][] {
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
