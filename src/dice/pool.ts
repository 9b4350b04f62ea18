import { DICE_LIMITS } from "./errors.ts";
import type { Die, Faces, Pool, Tally } from "./tree.ts";

export function faceOf(die: Die): number {
  return typeof die === "number" ? die : (die[die.length - 1] as number);
}

export function facesOf(pool: Pool): Faces {
  return pool.sides === "F" ? [-1, 1] : [1, pool.sides];
}

export function among(faces: Faces | undefined, face: number): boolean {
  return faces !== undefined && face >= faces[0] && face <= faces[1];
}

export function sizeOf(faces: Faces | undefined): number {
  return faces ? faces[1] - faces[0] + 1 : 0;
}

/** What a face counts for, after `min` and `max`. */
export function worthOf(pool: Pool, face: number): number {
  const { min, max } = pool;
  return min !== undefined && face < min ? min : max !== undefined && face > max ? max : face;
}

/** The chance that one die, once its rerolls are done, shows one of these faces. */
export function chanceOfFaces(pool: Pool, faces: Faces): number {
  const sides = sizeOf(facesOf(pool));
  const again = pool.once ?? pool.until;
  const shared = again ? Math.max(0, Math.min(again[1], faces[1]) - Math.max(again[0], faces[0]) + 1) : 0;
  const standing = sizeOf(faces) - shared;
  if (pool.until) return standing / (sides - sizeOf(again));
  return standing / sides + ((sizeOf(again) / sides) * sizeOf(faces)) / sides;
}

/** Keeping and dropping always leave one run of the dice sorted low to high: from `start`, up to but not `end`. */
export function keptRun({ keep }: Tally, size: number): [start: number, end: number] {
  if (!keep) return [0, size];
  let start = 0;
  let end = size;
  for (const rule of keep) {
    const name = rule[0];
    const count = Math.min(rule[1], end - start);
    if (name === "kh") start = end - count;
    else if (name === "kl") end = start + count;
    else if (name === "dl") start += count;
    else if (name === "dh") end -= count;
    else {
      start += (end - start - count) >> 1;
      end = start + count;
    }
  }
  return [start, end];
}

export function keptCount(tally: Tally, size: number): number {
  if (!tally.keep) return size;
  const run = keptRun(tally, size);
  return run[1] - run[0];
}

/** Up to this many values, comparing every pair is quicker than sorting. */
const HANDFUL = 16;

/** Which of these values are kept. Of equal values, the earlier counts as the lower. */
export function keptAmong(tally: Tally, values: number[]): boolean[] {
  const run = keptRun(tally, values.length);
  const start = run[0];
  const end = run[1];
  if (values.length > HANDFUL) {
    const order = values.map((_, index) => index).sort((a, b) => (values[a] as number) - (values[b] as number));
    const kept = new Set(order.slice(start, end));
    return values.map((_, index) => kept.has(index));
  }
  const kept = new Array<boolean>(values.length);
  for (let index = 0; index < values.length; index++) {
    const value = values[index] as number;
    let rank = 0;
    for (let other = 0; other < values.length; other++) {
      rank += Number(other < index ? (values[other] as number) <= value : (values[other] as number) < value);
    }
    kept[index] = rank >= start && rank < end;
  }
  return kept;
}

export function whichKept(pool: Pool, dice: Die[]): boolean[] {
  if (!pool.compound) return keptAmong(pool, dice.map(faceOf));
  const chains = chainsOf(pool, dice);
  const kept = keptAmong(
    pool,
    chains.map((chain) => sumOfChain(pool, chain)),
  );
  return chains.flatMap((chain, at) => chain.map(() => kept[at] === true));
}

/** What one kept value adds to the total: itself, or its number of successes. */
export function scoreOf(tally: Tally, value: number): number {
  return tally.successes ? successesOf(tally, value) : value;
}

function successesOf({ successes, doubles, failures }: Tally, value: number): number {
  // An endless explosion stands beyond every bound.
  const bounded = Math.max(-DICE_LIMITS.total, Math.min(value, DICE_LIMITS.total));
  return (among(successes, bounded) ? 1 : 0) + (among(doubles, bounded) ? 1 : 0) - (among(failures, bounded) ? 1 : 0);
}

export function tallyOf(tally: Tally, values: number[]): number {
  const kept = tally.keep && keptAmong(tally, values);
  let total = 0;
  for (let index = 0; index < values.length; index++) {
    if (!kept || kept[index]) total += scoreOf(tally, values[index] as number);
  }
  return total;
}

export function totalOfPool(pool: Pool, dice: Die[]): number {
  if (pool.compound || pool.penetrate) {
    return tallyOf(
      pool,
      chainsOf(pool, dice).map((chain) => worthOf(pool, sumOfChain(pool, chain))),
    );
  }
  if (pool.keep)
    return tallyOf(
      pool,
      dice.map((die) => worthOf(pool, faceOf(die))),
    );
  let total = 0;
  for (let index = 0; index < dice.length; index++) total += scoreOf(pool, worthOf(pool, faceOf(dice[index] as Die)));
  return total;
}

/** The index just past a die and the dice that its explosions added. */
export function endOfChain(pool: Pool, dice: Die[], index: number): number {
  let last = index;
  while (last < dice.length - 1 && among(pool.explode, faceOf(dice[last] as Die))) last++;
  return last + 1;
}

/** Each first die, with the dice that its explosions added. */
export function chainsOf(pool: Pool, dice: Die[]): Die[][] {
  const chains: Die[][] = [];
  for (let start = 0, end = 0; start < dice.length; start = end) {
    end = endOfChain(pool, dice, start);
    chains.push(dice.slice(start, end));
  }
  return chains;
}

export function sumOfChain(pool: Pool, chain: Die[]): number {
  return chain.reduce<number>((sum, die) => sum + faceOf(die), pool.penetrate ? 1 - chain.length : 0);
}
