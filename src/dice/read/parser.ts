// The third stage of reading is a strict parser. It guesses nothing: it stops at the first token that the grammar
// does not allow, and the repairs then look at that place.
//
//   sum      = product { ("+" | "-") product }
//   product  = signed { ("*" | "/") signed }
//   signed   = [ "-" ] operand { tag }                  a sum's later products have no sign
//   operand  = number | pool | "(" sum ")" | "(" sum ")" pool | group | call
//   group    = "{" sum "," sum { "," sum } "}" { keep | count }
//   call     = ("floor" | "ceil" | "round" | "abs") "(" sum ")" | ("min" | "max") "(" sum { "," sum } ")"
//   pool     = die { reroll | explode | bound | keep | count | "u" }        with no spaces
//   reroll   = ("ro" | "rr" | "rh") ( faces | number )
//   explode  = ("!" | "!!") [ "p" ] [ faces ]
//   bound    = ("min" | "max") number
//   keep     = ("kh" | "kl" | "km" | "dh" | "dl") number
//   count    = ("t" | "ds" | "f") faces | faces "f" faces
//   faces    = (">=" | "<=" | "=") number
import { DECIMAL_PLACES, evaluate } from "../arithmetic.ts";
import { DICE_LIMITS, DiceError, TOTAL_TOO_LARGE, withCommas } from "../errors.ts";
import { type Dice, type Group, isOperation, isPool, type Pool, poolsOf, type Rounding } from "../tree.ts";
import { rangeOf, TOO_MANY_DICE } from "./limits.ts";
import { readModifiers } from "./modifiers.ts";
import { NO_COUNT, NO_MEANING, type Token } from "./tokens.ts";

const LARGEST_DECIMAL = 1e9;
const END: Token = { kind: "symbol", text: "", value: 0, sides: 0, start: 0, end: 0, spaced: true, means: NO_MEANING };

/** One pass over tokens. After `parse`, its fields say how far it came. */
export class Parser {
  readonly text: string;
  private readonly tokens: readonly Token[];
  /** The first token that was not read. */
  at = 0;
  /** The tree, unless the parser stopped for want of an operand or a closing bracket. */
  dice: Dice | undefined = undefined;
  /** The bracket that was open where it stopped after a whole operand, or -1. */
  unclosed = -1;
  pools = 0;
  /** The latest pool or group, and the token after its modifiers. */
  last: Pool | Group | undefined = undefined;
  lastEnd = -1;
  private depth = 0;
  private roundings = 0;

  constructor(text: string, tokens: readonly Token[]) {
    this.text = text;
    this.tokens = tokens;
  }

  parse(): this {
    this.dice = this.sum();
    return this;
  }

  peek(ahead = 0): Token {
    const at = this.at + ahead;
    return at < this.tokens.length ? (this.tokens[at] as Token) : END;
  }

  broken(message: string, token: Token): DiceError {
    return new DiceError("broken", message, this.text, token.start);
  }

  private symbol(): string {
    const token = this.peek();
    return token.kind === "symbol" ? token.text : "";
  }

  private sum(): Dice | undefined {
    let left = this.product();
    for (let op = this.symbol(); left !== undefined && (op === "+" || op === "-"); op = this.symbol()) {
      this.at++;
      const right = this.symbol() === "-" ? undefined : this.product();
      left = right === undefined ? undefined : { op, left, right };
    }
    return left;
  }

  private product(): Dice | undefined {
    let left = this.signed();
    for (let op = this.symbol(); left !== undefined && (op === "*" || op === "/"); op = this.symbol()) {
      this.at++;
      const first = this.peek();
      const right = this.signed();
      if (right === undefined) return undefined;
      if (op === "/" && isZero(right, this.roundings > 0))
        throw this.broken("That divides by zero. Divide by another number.", first);
      left = (op === "*" && (scaled(left, right) ?? scaled(right, left))) || { op, left, right };
    }
    return left;
  }

  private signed(): Dice | undefined {
    const negative = this.symbol() === "-";
    if (negative) this.at++;
    let dice = this.operand();
    if (dice === undefined) return undefined;
    for (let token = this.peek(); token.kind === "tag"; token = this.peek()) {
      if (token.text) dice = { tag: token.text, of: dice };
      this.at++;
    }
    return negative ? { call: "negate", of: dice } : dice;
  }

  private operand(): Dice | undefined {
    const token = this.peek();
    if (token.kind === "die") return this.pool(token, token.value === NO_COUNT ? 1 : token.value);
    if (token.kind === "number") return this.number(token);
    if (token.kind === "word") return this.peek(1).text === "(" ? this.call(token.text) : undefined;
    if (this.symbol() === "(") return this.bracket(token);
    const members = this.symbol() === "{" ? this.list("}", true) : undefined;
    // Braces around one total are left to the repairs, since their modifiers go to the dice inside.
    if (members?.length === 1) this.unclosed = this.at - 1;
    return members && members.length > 1 ? this.modified({ group: members }) : undefined;
  }

  private number(token: Token): number {
    const { value } = token;
    if (value > DICE_LIMITS.total) throw new DiceError("limit", TOTAL_TOO_LARGE, this.text, token.start);
    if (!Number.isInteger(value) && (value > LARGEST_DECIMAL || Number(value.toFixed(DECIMAL_PLACES)) !== value)) {
      const message = `That decimal is too long. Use up to ${DECIMAL_PLACES} places, or a fraction.`;
      throw new DiceError("limit", message, this.text, token.start);
    }
    this.at++;
    return value;
  }

  private pool(token: Token, count: number): Pool {
    const { sides } = token;
    if (count === 0) throw this.broken("That rolls no dice. Start from 1, as in 1d6.", token);
    if (count > DICE_LIMITS.dice) throw new DiceError("limit", TOO_MANY_DICE, this.text, token.start);
    if (sides === 0)
      throw new DiceError(
        "broken",
        "A die needs at least one side. Try 1d6.",
        this.text,
        Math.max(token.start, token.end - 1),
      );
    if (sides !== "F" && sides > DICE_LIMITS.sides) {
      const message = `A die can have up to ${withCommas(DICE_LIMITS.sides)} sides. Try a smaller one.`;
      throw new DiceError("limit", message, this.text, token.start);
    }
    this.at++;
    this.pools++;
    return this.modified(newPool(count, sides));
  }

  private modified<Target extends Pool | Group>(target: Target): Target {
    readModifiers(this, target);
    this.last = target;
    this.lastEnd = this.at;
    return target;
  }

  private bracket(opener: Token): Dice | undefined {
    const size = this.list(")", false)?.[0];
    const die = this.peek();
    if (size === undefined || die.kind !== "die" || die.spaced || die.value !== NO_COUNT) return size;
    // A one-sided die is no die: `(4d6)d1` drops the lowest.
    if (die.sides === 1 && poolsOf(size).length > 0) return size;
    const { low, high } = rangeOf(size, this.text);
    if (poolsOf(size).length === 0 && low >= 0)
      return this.pool(
        die,
        evaluate(size, () => 0),
      );
    if (low < 0)
      throw this.broken("That count of dice could be below zero. Set a floor, as in (max(1, 1d4-2))d6.", opener);
    return { size, pool: this.pool(die, Math.ceil(high)) };
  }

  private call(name: string): Dice | undefined {
    const chooses = name === "min" || name === "max";
    const rounds = name === "floor" || name === "ceil" || name === "round";
    if (!chooses && !rounds && name !== "abs") return undefined;
    const token = this.peek();
    this.at++;
    this.roundings += Number(rounds);
    const members = this.list(")", chooses);
    this.roundings -= Number(rounds);
    if (!members) return undefined;
    if (!chooses) return { call: name as Rounding | "abs", of: members[0] as Dice };
    if (members.length < 2)
      throw this.broken(`${name}() picks one of several totals, as in ${name}(1d8, 1d10).`, token);
    return { group: members, keep: [[name === "max" ? "kh" : "kl", 1]], shownAs: name };
  }

  /** Reads from an opening bracket to past its closer. */
  private list(closer: string, several: boolean): Dice[] | undefined {
    const opened = this.at;
    if (this.depth++ === DICE_LIMITS.depth) {
      throw new DiceError(
        "limit",
        `Brackets can go ${DICE_LIMITS.depth} deep. Remove a few.`,
        this.text,
        this.peek().start,
      );
    }
    const members: Dice[] = [];
    do {
      this.at++;
      const member = this.sum();
      if (member === undefined) return undefined;
      members.push(member);
    } while (several && this.symbol() === ",");
    if (this.symbol() !== closer) {
      this.unclosed = opened;
      return undefined;
    }
    this.at++;
    this.depth--;
    return members;
  }
}

/**
 * Every pool gets every field, because the JavaScript engine reads objects of one shape much faster.
 * Fields that stay undefined are not stored.
 */
function newPool(count: number, sides: Pool["sides"]): Pool {
  return {
    count,
    sides,
    once: undefined,
    oneReroll: undefined,
    unique: undefined,
    until: undefined,
    explode: undefined,
    compound: undefined,
    penetrate: undefined,
    min: undefined,
    max: undefined,
    keep: undefined,
    successes: undefined,
    doubles: undefined,
    failures: undefined,
  };
}

/** `8d6*(1/2)` means half of the dice, though `1/2` by itself rounds down to nothing. */
function scaled(dice: Dice, factor: Dice): Dice | undefined {
  if (typeof factor === "number" || isPool(factor) || !isOperation(factor) || factor.op !== "/") return undefined;
  const { left: top, right: bottom } = factor;
  if (typeof top !== "number" || typeof bottom !== "number" || poolsOf(dice).length === 0) return undefined;
  return { op: "/", left: top === 1 ? dice : { op: "*", left: dice, right: top }, right: bottom };
}

function isZero(dice: Dice, unrounded: boolean): boolean {
  if (poolsOf(dice).length > 0) return false;
  const roundings: Dice[] = unrounded ? (["floor", "ceil"] as const).map((call) => ({ call, of: dice })) : [dice];
  return roundings.every((each) => evaluate(each, () => 0) === 0);
}
