// Patterns over tokens, with which the repairs say what they look for. Parts are separated by spaces:
//
//   plus   that word or symbol        <die>   a kind of token, or a meaning from words.ts
//   a|b    either                     a?      optional
//   ~a     with no space before it    _a      with a space before it
//   $      nothing is left but full stops
//
// So `<sign> <number> $` matches the end of `stealth +5`.
import type { Kind, Token } from "./tokens.ts";
import type { Meaning } from "./words.ts";

export interface Match {
  from: number;
  to: number;
  /** The token for each part of the pattern. An optional part that is absent has none. */
  parts: (Token | undefined)[];
}

interface Part {
  texts: string[];
  classes: (Kind | Meaning)[];
  spaced: boolean | undefined;
  optional: boolean;
  ends: boolean;
}

const compiled = new Map<string, Part[]>();

function partsOf(pattern: string): Part[] {
  const known = compiled.get(pattern);
  if (known) return known;
  const parts = pattern.split(" ").map((source): Part => {
    const [, spacing, choices = "", optional] = /^([~_](?=.))?(.+?)(\?)?$/.exec(source) ?? [];
    const all = choices.split("|");
    const isClass = (choice: string): boolean => /^<\w+>$/.test(choice);
    return {
      texts: all.filter((choice) => !isClass(choice) && choice !== "$"),
      classes: all.filter(isClass).map((choice) => choice.slice(1, -1) as Kind | Meaning),
      spaced: spacing === undefined ? undefined : spacing === "_",
      optional: optional !== undefined,
      ends: all.includes("$"),
    };
  });
  compiled.set(pattern, parts);
  return parts;
}

function fits(token: Token | undefined, { texts, classes, spaced }: Part): boolean {
  if (!token || (spaced !== undefined && token.spaced !== spaced)) return false;
  for (const each of classes) if (token.kind === each || token.means.includes(each as Meaning)) return true;
  return token.kind !== "tag" && texts.includes(token.text);
}

function isEnd(tokens: readonly Token[], from: number): boolean {
  for (let at = from; at < tokens.length; at++)
    if (tokens[at]?.text !== "." || tokens[at]?.kind === "tag") return false;
  return true;
}

export function matchAt(tokens: readonly Token[], at: number, pattern: string): Match | undefined {
  return at < 0 ? undefined : matchParts(tokens, at, at, partsOf(pattern), 0);
}

/** Every match, from left to right. */
export function matchAll(tokens: readonly Token[], pattern: string, from: number): Match[] {
  const parts = partsOf(pattern);
  const matches: Match[] = [];
  for (let at = from; at < tokens.length; at++) {
    const match = matchParts(tokens, at, at, parts, 0);
    if (match) matches.push(match);
  }
  return matches;
}

function matchParts(
  tokens: readonly Token[],
  from: number,
  at: number,
  parts: Part[],
  index: number,
): Match | undefined {
  const part = parts[index];
  if (!part) return { from, to: at, parts: [] };
  const taken = fits(tokens[at], part) ? matchParts(tokens, from, at + 1, parts, index + 1) : undefined;
  const match =
    taken ??
    (part.optional || (part.ends && isEnd(tokens, at)) ? matchParts(tokens, from, at, parts, index + 1) : undefined);
  match?.parts.unshift(taken && tokens[at]);
  return match;
}
