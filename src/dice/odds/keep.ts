import { addInto, type Charge, COST, only, type Run } from "./spread.ts";

/** The ways that one die can fall, from the lowest to the highest, each with what it adds to the total. */
export type RankedDie = [worth: number, chance: number][];

export function worthsOf(die: RankedDie): [least: number, most: number] {
  return [
    die.reduce((least, [worth]) => Math.min(least, worth), Infinity),
    die.reduce((most, [worth]) => Math.max(most, worth), -Infinity),
  ];
}

/**
 * The sum of the dice ranked `start` up to `end`, lowest first, among `count` dice like `die`.
 *
 * Goes through the values from the lowest, deciding how many of the dice not yet placed show each one. The state
 * is how many are placed and what the kept ones add up to, so the work is polynomial where enumeration is not.
 */
export function sumOfRanks(die: RankedDie, count: number, start: number, end: number, charge: Charge): Run {
  if (start >= end) return only(0);
  // The work grows with `end`, so kept high dice are counted from the top.
  if (count - start < end) {
    const upsideDown: RankedDie = die.toReversed().map(([worth, chance]) => [0 - worth, chance]);
    return mirrored(sumOfRanks(upsideDown, count, count - end, count - start, charge));
  }

  const [least, most] = worthsOf(die);
  const width = most - least + 1;
  const keptOf = (placed: number): number => Math.max(0, placed - start);
  let steps = 0;
  for (let placed = 0; placed < end; placed++) {
    steps += die.length * ((end - placed + 1) * ((keptOf(placed) * width) / 2 + 10) + count * 30 + COST.array);
  }
  charge(steps);

  const sums = new Float64Array((end - start) * (width - 1) + 1);
  const atLeast = Float64Array.from(die, ([, chance]) => chance);
  for (let rank = die.length - 2; rank >= 0; rank--) {
    atLeast[rank] = (atLeast[rank] as number) + (atLeast[rank + 1] as number);
  }
  let states: Float64Array[] = [Float64Array.of(1)];
  let highest = 0;
  die.forEach(([worth, chance], rank) => {
    const value = worth - least;
    highest = Math.max(highest, value);
    const share = chance / (atLeast[rank] as number);
    const next = Array.from({ length: end }, (_, placed) => new Float64Array(keptOf(placed) * highest + 1));
    states.forEach((state, placed) => {
      const exactly = binomial(count - placed, share);
      let enough = 0;
      exactly.forEach((weight, more) => {
        const target = next[placed + more];
        if (target) addInto(target, state, (keptOf(placed + more) - keptOf(placed)) * value, weight);
        else enough += weight;
      });
      addInto(sums, state, (keptOf(end) - keptOf(placed)) * value, enough);
    });
    states = next;
  });
  return { from: (end - start) * least, chances: sums };
}

/** As `sumOfRanks`, when no two dice show the same face. Every set of `count` faces is then as likely as another. */
export function sumOfUniqueRanks(worths: number[], count: number, start: number, end: number, charge: Charge): Run {
  const [least, most] = worthsOf(worths.map((worth) => [worth, 1]));
  const width = (end - start) * (most - least) + 1;
  charge(worths.length * (count + 1) * (3 * width + COST.array));
  let states = [Float64Array.of(1)];
  worths.forEach((worth, face) => {
    const next = Array.from({ length: Math.min(states.length, count) + 1 }, () => new Float64Array(width));
    states.forEach((state, placed) => {
      const shown = Math.min(1, (count - placed) / (worths.length - face));
      const added = placed >= start && placed < end ? worth - least : 0;
      addInto(next[placed] as Float64Array, state, 0, 1 - shown);
      if (placed < count) addInto(next[placed + 1] as Float64Array, state.subarray(0, width - added), added, shown);
    });
    states = next;
  });
  return { from: (end - start) * least, chances: states[count] as Float64Array };
}

/** The chances of 0 to `tries` hits. Worked in logarithms, since a thousand tries underflow a plain product. */
function binomial(tries: number, hit: number): number[] {
  if (hit >= 1) return [...Array<number>(tries).fill(0), 1];
  const chances: number[] = [];
  const odds = hit / (1 - hit);
  let log = tries * Math.log1p(-hit);
  for (let hits = 0; hits <= tries; hits++) {
    chances.push(Math.exp(log));
    log += Math.log(((tries - hits) / (hits + 1)) * odds);
  }
  return chances;
}

function mirrored({ from, chances }: Run): Run {
  return { from: 1 - from - chances.length, chances: chances.toReversed() };
}
