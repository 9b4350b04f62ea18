/**
 * Works out a Foundry formula as far as it goes without rolling. It is parsed, and never run as code.
 *
 *   evaluate("floor(@prof / 2) + 1d4", (path) => "3") // { flat: 1, dice: ["+1d4"] }
 */
import { add, damageType, dice, flat, negate, type Sum } from "../sum.ts";
import { quoted, Unreadable } from "../unreadable.ts";

/** Gives the text that stands for `@path`, or undefined for a path that is not known. */
export type References = (path: string) => string | number | undefined;

const LONGEST_FORMULA = 300;
const FUNCTIONS = new Map<string, (...values: number[]) => number>(
  Object.entries({
    floor: Math.floor,
    ceil: Math.ceil,
    round: Math.round,
    abs: Math.abs,
    min: Math.min,
    max: Math.max,
  }),
);

export function evaluate(formula: string, references: References): Sum {
  const unclear = () => new Unreadable(`I can't work out ${quoted(formula)}`);
  if (formula.length > LONGEST_FORMULA) throw unclear();
  let rest = formula
    .replace(/@([\w.-]*\w)/g, (_, path: string) => {
      const value = references(path);
      if (value === undefined) throw unclear();
      return String(value);
    })
    .toLowerCase();

  function take(pattern: RegExp): RegExpExecArray | null {
    rest = rest.trimStart();
    const match = pattern.exec(rest);
    if (match) rest = rest.slice(match[0].length);
    return match;
  }

  function fixed(sum: Sum): number {
    if (sum.dice.length > 0 || !Number.isFinite(sum.flat)) throw unclear();
    return sum.flat;
  }

  function closed<Value>(value: Value): Value {
    if (!take(/^\)/)) throw unclear();
    return value;
  }

  function operand(): Sum {
    if (take(/^\(/)) return closed(sum());
    const number = take(/^\d*\.?\d+/);
    if (number) return flat(Number(number[0]));
    const apply = FUNCTIONS.get(take(/^([a-z]+)\(/)?.[1] ?? "");
    if (!apply) throw unclear();
    const values = [fixed(sum())];
    while (take(/^,/)) values.push(fixed(sum()));
    return closed(flat(apply(...values)));
  }

  /** Foundry's `r` rerolls once, which is `ro` here. */
  function modifiers(): string {
    const reroll = take(/^r(<=|<|=)?(\d+)/);
    const face = Number(reroll?.[2]) - (reroll?.[1] === "<" ? 1 : 0);
    const once = reroll ? `ro${reroll[1]?.startsWith("<") ? "<=" : ""}${face}` : "";
    return once + (take(/^(min|max|kh|kl)\d+/)?.[0] ?? "");
  }

  function term(): Sum {
    if (take(/^\+/)) return term();
    if (take(/^-/)) return negate(term());
    const count = /^d[\d(]/.test(rest) ? flat(1) : operand();
    const pool = take(/^d(?=[\d(])/) && { sides: fixed(operand()), modifiers: modifiers() };
    const type = damageType(take(/^\[([^\]]*)\]/)?.[1] ?? "");
    return pool ? dice(fixed(count), pool.sides, pool.modifiers + (type ? `[${type}]` : "")) : count;
  }

  function product(): Sum {
    let value = term();
    for (let operator = take(/^[*/]/); operator; operator = take(/^[*/]/)) {
      const [left, right] = [fixed(value), fixed(term())];
      value = flat(operator[0] === "*" ? left * right : left / right);
    }
    return value;
  }

  function sum(): Sum {
    let value = product();
    while (take(/^(?=[+-])/)) value = add(value, product());
    return value;
  }

  if (rest.trim() === "") return flat(0);
  const value = sum();
  if (rest.trim() !== "") throw unclear();
  return value;
}
