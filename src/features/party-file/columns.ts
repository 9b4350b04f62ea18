// What each column of a party's spreadsheet means, and how its cells are read and written.
import { LIMITS } from "../../core/limits.ts";
import { plainHeading, readNumber } from "../../core/spreadsheet.ts";
import { clip, comparable } from "../../core/words.ts";
import { type BalanceKey, type Currency, capOf, heldDie, isPooled } from "../../rules/currency.ts";
import { STATUSES, type Status } from "../../rules/entries.ts";

export type Column = "player" | "playerName" | "character" | "name" | "cp" | "levelGap" | "status" | BalanceKey;

/** Thrown for a cell that cannot be read. The message names the cause, in plain text. */
export class BadCell extends Error {}

const DETAILS: [Column, RegExp][] = [
  ["player", /^(players?|users?|member|owner|discord|mention|(discord |user |player )?id|(discord )?user ?name)$/],
  ["playerName", /^(player name|nick ?name|discord name)$/],
  ["character", /^((characters?|char|pc|hero)( name)?)$/],
  ["name", /^name$/],
  ["cp", /^((total )?cp|character points)$/],
  ["levelGap", /^(level ?gap|gap|cp to next level)$/],
  ["status", /^status$/],
];

/** Tried last, so that a house currency called Favor or Points takes its own column. */
const USUAL_BALANCES: [Column, RegExp][] = [
  ["steps", /^(die|dice|favou?r( die| dice)?)$/],
  ["points", /^(points?|(heroic )?inspiration( points?)?|hero points?)$/],
];

/** `heading` is plain, as `plainHeading` makes it. */
export function columnOf(heading: string, currencies: Currency[]): Column | undefined {
  const among = (columns: [Column, RegExp][]) => columns.find(([, names]) => names.test(heading))?.[0];
  const own = currencies.filter((currency) => !isPooled(currency));
  const called = (names: (currency: Currency) => string[]) =>
    own.find((currency) => heading !== "" && names(currency).map(plainHeading).includes(heading))?.balance;
  return among(DETAILS) ?? called(({ name }) => [name]) ?? among(USUAL_BALANCES) ?? called(({ unit }) => unit);
}

/** The first heading that would be read back as this currency. */
export function headingOf(currency: Currency, currencies: Currency[]): string {
  const usual = { steps: ["die"], points: ["points"] }[currency.balance as string] ?? [];
  const isRead = (heading: string) => columnOf(plainHeading(heading), currencies) === currency.balance;
  return [...usual, currency.name, ...currency.unit].find(isRead) ?? currency.name;
}

function bad(cell: string, why: string): BadCell {
  return new BadCell(`“${clip(cell, 30)}” ${why}`);
}

function numberIn(cell: string): number | undefined {
  const number = readNumber(cell.replace(/ ?(cp|points?|pts)$/i, ""));
  if (number === "ambiguous") throw bad(cell, "could be two numbers: write it without a thousands mark");
  return number;
}

export function readBalance(currency: Currency, cell: string): number {
  const { scale, name } = currency;
  const cap = capOf(currency);
  if (/^(none|no|no die|false|[-–—])$/i.test(cell)) return 0;
  if (cap === 1 && /^(yes|true|x|✓|✔)$/i.test(cell)) return 1;
  const number = numberIn(scale.kind === "count" ? cell : cell.replace(/^1?[dw] ?/i, ""));
  if (number === 0) return 0;
  if (scale.kind === "count") {
    if (number !== undefined && Number.isInteger(number) && number > 0 && number <= cap) return number;
    throw bad(cell, `doesn't fit ${name}: use a whole number from 0 to ${cap}`);
  }
  if (scale.kind === "die" && cell === "1") return 1;
  const dice = scale.kind === "die" ? [scale.sides] : scale.dice;
  if (number !== undefined && dice.includes(number)) return dice.indexOf(number) + 1;
  throw bad(cell, `doesn't fit ${name}: use none, ${dice.map((sides) => `d${sides}`).join(", ")}`);
}

export function writeBalance(currency: Currency, held: number): string | number {
  if (currency.scale.kind === "count") return held;
  return held === 0 ? "none" : `d${heldDie(currency, held)}`;
}

/** In hundredths, as CP are stored. */
export function readCp(cell: string): number {
  const cp = numberIn(cell);
  if (cp !== undefined && cp >= 0 && cp <= LIMITS.cp && Math.round(cp * 100) / 100 === cp) return Math.round(cp * 100);
  throw bad(cell, "isn't an amount of CP: use a number from 0 up, with two decimal places at most");
}

export function readLevelGap(cell: string): number {
  const gap = numberIn(cell);
  if (gap !== undefined && Number.isInteger(gap) && gap >= 1 && gap <= LIMITS.levelGap) return gap;
  throw bad(cell, "isn't a level gap: use a whole number from 1 up, or leave it blank");
}

export function readStatus(cell: string): Status {
  const status = STATUSES.find((each) => each === comparable(cell));
  if (status) return status;
  throw bad(cell, `isn't a status: use ${STATUSES.join(", ")}`);
}
