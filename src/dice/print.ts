import { DICE_LIMITS } from "./errors.ts";
import { sizeOf } from "./pool.ts";
import { type Dice, type Faces, isPool, type Operation, type Operator, type Pool, type TypedRoll } from "./tree.ts";

/** How the parts of a tree are written. Pools are asked for left to right. */
export interface Style {
  pool(pool: Pool): string;
  tag(tag: string): string;
  operators: Record<Operator, string>;
}

const TYPED: Style = {
  pool: printPool,
  tag: (tag) => `[${tag}]`,
  operators: { "+": "+", "-": "-", "*": "*", "/": "/" },
};

/** Text that reads back as the same tree. */
export function printDice(dice: Dice): string {
  const text = write(dice, TYPED);
  // Bare, a leading minus would read as a modifier to a d20.
  return text.startsWith("-") ? `(${text})` : text;
}

/** Text that reads back as the same reading. Only a label that would take it past the length limit is cut. */
export function printReading({ dice, repeat, label, dc, favor, cancelled }: TypedRoll): string {
  let text = printDice(dice);
  if (favor) text += "+favor";
  if (dc !== undefined) text += ` dc ${dc}`;
  if (cancelled) text += " adv dis";
  if (repeat > 1) text = `${repeat}#${text}`;
  const room = DICE_LIMITS.characters - text.length - " # ".length;
  return label === undefined || room < 1 ? text : `${text} # ${label.slice(0, room)}`;
}

export function write(dice: Dice, style: Style): string {
  if (typeof dice === "number") return String(dice);
  if (isPool(dice)) return style.pool(dice);
  if ("op" in dice) return writeOperation(dice, style);
  if ("tag" in dice) return bracketed(dice.of, ATOM, style) + style.tag(dice.tag);
  return dice.call === "negate" ? `-${bracketed(dice.of, ATOM, style)}` : `${dice.call}(${write(dice.of, style)})`;
}

function writeOperation(dice: Operation, style: Style): string {
  const binding = bindingOf(dice);
  const left = bracketed(dice.left, binding, style);
  const right = bracketed(dice.right, binding + 1, style);
  return left + style.operators[dice.op] + (binding === 1 && right.startsWith("-") ? `(${right})` : right);
}

export function printPool(pool: Pool): string {
  const { count, sides, once, until, explode, min, max, keep } = pool;
  let text = `${count}d${sides}`;
  if (once) text += printFaces("ro", "", once, sides);
  if (until) text += printFaces("rr", "", until, sides);
  if (explode) text += explode[0] === sides ? "!" : printFaces("!", "=", explode, sides);
  if (min !== undefined) text += `min${min}`;
  if (max !== undefined) text += `max${max}`;
  if (keep) for (const [rule, number] of keep) text += rule + number;
  return text;
}

function printFaces(name: string, equals: string, faces: Faces, sides: Pool["sides"]): string {
  const [from, to] = faces;
  if (from < to && from === 1) return `${name}<=${to}`;
  if (from < to && to === sides) return `${name}>=${from}`;
  return Array.from({ length: sizeOf(faces) }, (_, step) => `${name}${equals}${from + step}`).join("");
}

const ATOM = 4;

function bindingOf(dice: Dice): number {
  if (typeof dice === "number" || isPool(dice)) return ATOM;
  if ("op" in dice) return dice.op === "+" || dice.op === "-" ? 1 : 2;
  return "call" in dice && dice.call === "negate" ? 3 : ATOM;
}

function bracketed(dice: Dice, binding: number, style: Style): string {
  return bindingOf(dice) < binding ? `(${write(dice, style)})` : write(dice, style);
}
