// The second stage of reading cuts text into tokens: `4d6kh3 + 2 fire` is a die, the word `kh`, 3, `+`, 2 and the word `fire`.
import { fold } from "./normalise.ts";
import { DIE_LETTERS, type Meaning } from "./words.ts";

/** "other" is an emoji, a mention or a script written without spaces. Unlike a word, it may touch a die. */
export type Kind = "number" | "die" | "word" | "symbol" | "tag" | "other";

export interface Token {
  kind: Kind;
  /** A word or symbol in lower case, or a tag as it was typed. It is empty for numbers and dice. */
  text: string;
  /** A number, or a die's count, which is `NO_COUNT` in `d20`. */
  value: number;
  sides: number | "F";
  /** Its span in the typed text. */
  start: number;
  end: number;
  /** A space comes before it. */
  spaced: boolean;
  means: readonly Meaning[];
}

export const NO_COUNT: number = -1;
export const NO_MEANING: readonly Meaning[] = [];

const SPACE = " ".charCodeAt(0);
const PERCENT = "%".charCodeAt(0);
const APOSTROPHE = "'".charCodeAt(0);
const POINT = ".".charCodeAt(0);
const ZERO = "0".charCodeAt(0);
const NINE = "9".charCodeAt(0);
const EQUALS = "=".charCodeAt(0);
const A = "a".charCodeAt(0);
const D = "d".charCodeAt(0);
const F = "f".charCodeAt(0);
const Z = "z".charCodeAt(0);
const LETTER = /[\p{LC}\p{N}\p{Mn}]/u;
/** How Discord writes a user, role, channel or custom emoji. */
const MENTION = /<(?:@[!&]?|#|a?:\w+:)\d+>/y;
const COMPARISON = /(?:=>|> =|≥)|(=<|≤)|(>>=?|<<=?|<>)|(==)/y;
const TAG = /(?<!\[)\[([^[\]]*)\]/y;
/** Square brackets around these are brackets, and not a tag. */
const NOT_A_TAG = /^ *(?:[-+*/][-+*/d\d ]*|\d*d\d[-+*/d\d ]*|e?adv(?:antage)?|dis(?:adv(?:antage)?)?) *$/;
const STARTS_WITH_DICE = /^ *\d*d[\d%]/;

/** `plain` is `typed` after `fold`. */
export function tokenise(typed: string, plain: string = fold(typed)): Token[] {
  const tokens: Token[] = [];
  let last: Token | undefined;
  let spaced = false;
  let hasDie = false;
  for (let at = 0; at < plain.length; ) {
    const code = plain.charCodeAt(at);
    if (code === SPACE) {
      spaced = true;
      at++;
      continue;
    }
    const token: Token = {
      kind: "symbol",
      text: "",
      value: NO_COUNT,
      sides: 0,
      start: at,
      end: at + 1,
      spaced,
      means: NO_MEANING,
    };
    if (isDigit(code)) readNumberOrDie(plain, token, hasDie && !spaced && takesNumber(tokens));
    else if (isLetter(code)) readWordOrDie(plain, token);
    else readSymbol(typed, plain, token, last);
    tokens.push(token);
    last = token;
    hasDie ||= token.kind === "die";
    at = token.end;
    spaced = false;
  }
  return tokens;
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= NINE;
}

function isLetter(code: number): boolean {
  return (code >= A && code <= Z) || (code > 127 && LETTER.test(String.fromCharCode(code)));
}

/** Past the end it gives 0, since reading there would put the JavaScript engine on its slow path. */
function codeAt(plain: string, at: number): number {
  return at < plain.length ? plain.charCodeAt(at) : 0;
}

/** In `4d6k3d1` the 3 belongs to the `k`, and is not the count of `3d1`. */
function takesNumber(tokens: Token[]): boolean {
  const { kind, text, spaced } = tokens[tokens.length - 1] as Token;
  if (kind === "word") return text.length < 3 ? text !== "x" && text !== "х" : text === "min" || text === "max";
  if (text === "!") return !spaced;
  if (spaced || (text !== ">=" && text !== "<=" && text !== "=" && text !== "<" && text !== ">")) return false;
  const before = tokens[tokens.length - 2];
  return before?.text === "!" || (before?.kind === "word" && before.text.length < 3);
}

/** Moves the token's end past the digits at `from`, and gives their value. */
function readDigits(plain: string, token: Token, from: number): number {
  let value = 0;
  let at = from;
  for (let code = codeAt(plain, at); isDigit(code); code = codeAt(plain, ++at)) value = value * 10 + (code - ZERO);
  token.end = at;
  return value;
}

function readNumberOrDie(plain: string, token: Token, onlyNumber: boolean): void {
  token.kind = "number";
  token.value = readDigits(plain, token, token.start);
  if (!onlyNumber && readSides(plain, token, token.end)) return;
  if (codeAt(plain, token.end) !== POINT || !isDigit(codeAt(plain, token.end + 1))) return;
  readDigits(plain, token, token.end + 1);
  token.value = Number(plain.slice(token.start, token.end));
}

/** Makes the token a die, if a die's letter and its sides come at `at`. */
function readSides(plain: string, token: Token, at: number): boolean {
  const letter = codeAt(plain, at);
  if (letter !== D && (letter < A || !DIE_LETTERS.includes(plain.charAt(at)))) return false;
  const next = codeAt(plain, at + 1);
  if (isDigit(next)) {
    const sides = readDigits(plain, token, at + 1);
    token.sides = sides === 0 && token.end === at + 3 ? 100 : sides;
  } else if (
    next === PERCENT ||
    (letter === D && next === F && (at > token.start || !isLetter(codeAt(plain, at + 2))))
  ) {
    token.sides = next === F ? "F" : 100;
    token.end = at + 2;
  } else return false;
  token.kind = "die";
  return true;
}

function readWordOrDie(plain: string, token: Token): void {
  if (readSides(plain, token, token.start)) return;
  let end = token.end;
  while (isLetter(codeAt(plain, end)) || (codeAt(plain, end) === APOSTROPHE && isLetter(codeAt(plain, end + 1)))) end++;
  token.kind = "word";
  token.end = end;
  token.text = plain.slice(token.start, end);
}

function readSymbol(typed: string, plain: string, token: Token, last: Token | undefined): void {
  const { start } = token;
  const symbol = plain[start] as string;
  token.text = symbol;
  // Operators and round brackets sort before "<", and need nothing more.
  if (symbol < "<" && symbol !== ".") return;
  if (symbol === ".") {
    const follows =
      token.spaced || last === undefined || (last.kind === "symbol" && last.text !== "." && last.text !== ")");
    if (!follows || !isDigit(codeAt(plain, start + 1))) return;
    readDigits(plain, token, start + 1);
    Object.assign(token, { kind: "number", text: "", value: Number(plain.slice(start, token.end)) });
  } else if (symbol === "[") readTag(typed, plain, token, last);
  else if ("<>=≥≤".includes(symbol)) readComparison(plain, token);
  else if (symbol > "~") token.kind = "other";
}

function readComparison(plain: string, token: Token): void {
  if (codeAt(plain, token.start + 1) === EQUALS && (token.text === ">" || token.text === "<")) {
    token.text = token.text === ">" ? ">=" : "<=";
    token.end++;
    return;
  }
  const mention = matchAt(MENTION, plain, token.start);
  const found = mention ?? matchAt(COMPARISON, plain, token.start);
  if (!found) return;
  token.end = token.start + found[0].length;
  if (mention) Object.assign(token, { kind: "other", text: mention[0] });
  else token.text = found[1] ? "<=" : found[3] ? "=" : (found[2]?.slice(0, 2) ?? ">=");
}

function readTag(typed: string, plain: string, token: Token, last: Token | undefined): void {
  const inside = matchAt(TAG, plain, token.start)?.[1];
  if (inside === undefined || (NOT_A_TAG.test(inside) && /[\da-z]/.test(inside))) return;
  const followsTerm = last !== undefined && (last.kind === "symbol" ? ")}!".includes(last.text) : last.kind !== "word");
  if (!followsTerm && STARTS_WITH_DICE.test(inside)) return;
  token.kind = "tag";
  token.end = token.start + inside.length + 2;
  token.text = typed
    .slice(token.start + 1, token.end - 1)
    .replace(/ {2,}/g, " ")
    .trim();
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** A token as notation. */
export function spell({ kind, text, value, sides }: Token): string {
  if (kind === "die") return `${value === NO_COUNT ? "" : value}d${sides}`;
  return kind === "number" ? `${value}` : kind === "tag" ? `[${text}]` : text;
}
