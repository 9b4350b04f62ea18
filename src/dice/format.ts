import { evaluate } from "./arithmetic.ts";
import { among, chainsOf, faceOf, keptAmong, scoreOf, sumOfChain, totalOfPool, whichKept, worthOf } from "./pool.ts";
import { printPool, type Style, write } from "./print.ts";
import type { Dice, Die, Group, Pool, Rolled, Tally } from "./tree.ts";

export interface FormatOptions {
  /** The most characters to return. */
  room: number;
  /** Makes users' text safe in markdown. */
  escape: (text: string) => string;
}

const OPERATORS: Style["operators"] = { "+": " + ", "-": " - ", "*": " × ", "/": " ÷ " };

/** Joining strings is most of the cost of a roll, so the common ones are made once. */
const AFTER_COMMA = Array.from({ length: 101 }, (_, face) => `, ${face}`);

const BARE: Style = {
  pool: printPool,
  members: ({ group }) => group.map((member) => write(member, BARE)).join(", "),
  tag: () => "",
  operators: OPERATORS,
};

/** One pass over a roll that lists up to `most` faces of each pool, and its tags if it has a way to escape them. */
class Listing implements Style {
  readonly operators = OPERATORS;
  private readonly rolled: Rolled;
  private readonly most: number;
  private readonly tags: FormatOptions | undefined;
  private next = 0;

  constructor(rolled: Rolled, most: number, tags: FormatOptions | undefined) {
    this.rolled = rolled;
    this.most = most;
    this.tags = tags;
  }

  pool(pool: Pool, count: string | number): string {
    return `${printPool(pool, count)} (${showDice(pool, this.rolled.dice[this.next++] ?? [], this.most)})`;
  }

  members(group: Group): string {
    let next = this.next;
    const totals = group.group.map((member) =>
      evaluate(member, (pool) => totalOfPool(pool, this.rolled.dice[next++] ?? [])),
    );
    const kept = keptAmong(group, totals);
    let text = "";
    for (let at = 0; at < totals.length; at++) {
      const member = write(group.group[at] as Dice, this);
      if (at > 0) text += ", ";
      // Discord cannot strike through text that has a strike inside it.
      text += kept[at]
        ? member + markOf(group, totals[at] as number)
        : `~~${member.includes("~~") ? member.replaceAll("~~", "") : member}~~`;
    }
    return text;
  }

  tag(tag: string): string {
    return this.tags ? ` [${this.tags.escape(tag)}]` : "";
  }
}

/** How the roll was read, and every die that fits, as Discord markdown. The total is left to the caller. */
export function formatRolled(dice: Dice, rolled: Rolled, options: FormatOptions): string {
  const { room } = options;
  const whole = write(dice, new Listing(rolled, Infinity, options));
  if (whole.length <= room) return whole;

  for (const tags of [options, undefined]) {
    const text = longestWithin(room, (most) => write(dice, new Listing(rolled, most, tags)));
    if (text) return text;
  }
  // With no dice and no tags there is no markdown for a cut to break.
  const bare = write(dice, BARE);
  return bare.length <= room ? bare : `${bare.slice(0, room - 1).trimEnd()}…`;
}

function longestWithin(room: number, draw: (most: number) => string): string | undefined {
  let best: string | undefined;
  let low = 0;
  // No face takes fewer than three characters with its comma.
  let high = Math.ceil(room / 3);
  while (low <= high) {
    const most = (low + high) >> 1;
    const text = draw(most);
    if (text.length > room) high = most - 1;
    else [best, low] = [text, most + 1];
  }
  return best;
}

/** Lists up to `most` faces. A shortened list gives the pool's sum, which the reader can no longer add up. */
function showDice(pool: Pool, dice: Die[], most: number): string {
  const first = dice[0];
  // A lone face is shorter than its sum.
  if (dice.length === 1 && typeof first === "number" && !pool.keep) return showStanding(pool, first, true);
  if (most >= dice.length && isPlain(pool, dice)) return showPlain(pool, dice);
  const limit = dice.length === 1 && typeof first === "number" ? 1 : most;
  const kept = pool.keep && whichKept(pool, dice);
  const chained = (pool.compound || pool.penetrate) && showChains(pool, dice, kept);
  let text = "";
  let shown = 0;
  for (let index = 0; index < dice.length; index++) {
    const die = dice[index] as Die;
    const faces = typeof die === "number" ? 1 : die.length;
    for (let at = 0; at < faces; at++) {
      if (shown > 0) text += ", ";
      if (shown++ === limit) return `${text}… = ${totalOfPool(pool, dice)}`;
      const counts = !kept || kept[index] === true;
      if (at < faces - 1) text += `~~${showFace(pool, (die as number[])[at] as number)}~~`;
      else {
        const face = chained ? chained[index] : showStanding(pool, faceOf(die), counts);
        text += counts ? face : `~~${face}~~`;
      }
    }
  }
  return text;
}

/** Whether each die is one face that stands as it fell. Most are, and they are listed the quick way. */
function isPlain(pool: Pool, dice: Die[]): dice is number[] {
  if (pool.explode || pool.min || pool.max || pool.sides === "F") return false;
  for (let index = 0; index < dice.length; index++) if (typeof dice[index] !== "number") return false;
  return true;
}

function showPlain(pool: Pool, faces: number[]): string {
  const kept = pool.keep && keptAmong(pool, faces);
  let text = "";
  for (let index = 0; index < faces.length; index++) {
    const face = faces[index] as number;
    const listed = index === 0 ? `${face}` : (AFTER_COMMA[face] ?? `, ${face}`);
    if (kept && !kept[index]) text += index === 0 ? `~~${face}~~` : `, ~~${face}~~`;
    else text += pool.successes ? listed + markOf(pool, face) : listed;
  }
  return text;
}

function showStanding(pool: Pool, face: number, counts: boolean): string {
  const worth = worthOf(pool, face);
  const text = among(pool.explode, face) ? `${face}!` : showFace(pool, face);
  const bounded = worth === face ? text : `${text}→${worth}`;
  return counts && pool.successes ? bounded + markOf(pool, worth) : bounded;
}

/** Each die of a compounding or penetrating pool. The last die of a compounded chain gives the chain's worth. */
function showChains(pool: Pool, dice: Die[], kept: boolean[] | undefined): string[] {
  const shown: string[] = [];
  for (const chain of chainsOf(pool, dice)) {
    const worth = worthOf(pool, sumOfChain(pool, chain));
    const mark = kept?.[shown.length] === false ? "" : markOf(pool, worth);
    chain.map(faceOf).forEach((face, at) => {
      const less = pool.penetrate && at > 0 ? "-1" : "";
      if (at < chain.length - 1) shown.push(`${face}!${less}`);
      else shown.push(`${face}${less}${pool.compound && worth !== face ? `→${worth}` : ""}${mark}`);
    });
  }
  return shown;
}

/** A tick for each success that a value counts as, or a cross for a failure. */
function markOf(tally: Tally, value: number): string {
  if (!tally.successes) return "";
  const score = scoreOf(tally, value);
  return score < 0 ? "✗" : score === 0 ? "" : score === 1 ? "✓" : "✓✓";
}

function showFace(pool: Pool, face: number): string {
  return pool.sides === "F" && face > 0 ? "+1" : String(face);
}
