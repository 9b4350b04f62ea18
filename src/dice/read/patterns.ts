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
  texts: Set<string>;
  classes: Set<Kind | Meaning>;
  spaced: boolean | undefined;
  optional: boolean;
  ends: boolean;
}

const compiled = new Map<string, Part[]>();

function partsOf(pattern: string): Part[] {
  let parts = compiled.get(pattern);
  if (!parts) {
    parts = pattern.split(" ").map(compile);
    compiled.set(pattern, parts);
  }
  return parts;
}

function compile(source: string): Part {
  const [, spacing, choices = "", optional] = /^([~_](?=.))?(.+?)(\?)?$/.exec(source) ?? [];
  const all = choices.split("|");
  const classes = all.filter((choice) => /^<\w+>$/.test(choice));
  return {
    texts: new Set(all.filter((choice) => !classes.includes(choice) && choice !== "$")),
    classes: new Set(classes.map((choice) => choice.slice(1, -1) as Kind | Meaning)),
    spaced: spacing === undefined ? undefined : spacing === "_",
    optional: optional !== undefined,
    ends: all.includes("$"),
  };
}

function fits(token: Token, { texts, classes, spaced }: Part): boolean {
  if (spaced !== undefined && token.spaced !== spaced) return false;
  if (classes.size > 0) {
    if (classes.has(token.kind)) return true;
    for (let at = 0; at < token.means.length; at++) if (classes.has(token.means[at] as Meaning)) return true;
  }
  return texts.size > 0 && token.kind !== "tag" && texts.has(token.text);
}

function isEnd(tokens: readonly Token[], from: number): boolean {
  for (let at = from; at < tokens.length; at++)
    if (tokens[at]?.text !== "." || tokens[at]?.kind === "tag") return false;
  return true;
}

/** Where a match of the parts from `index` on ends, or -1. The tokens that it took are put in `taken`. */
function endOfMatch(
  tokens: readonly Token[],
  at: number,
  parts: Part[],
  index: number,
  taken?: Match["parts"],
): number {
  if (index === parts.length) return at;
  const part = parts[index] as Part;
  if (at < tokens.length && fits(tokens[at] as Token, part)) {
    const end = endOfMatch(tokens, at + 1, parts, index + 1, taken);
    if (end >= 0 && taken) taken[index] = tokens[at];
    if (end >= 0) return end;
  }
  return part.optional || (part.ends && isEnd(tokens, at)) ? endOfMatch(tokens, at, parts, index + 1, taken) : -1;
}

function matchParts(tokens: readonly Token[], from: number, parts: Part[]): Match | undefined {
  if (from < 0 || endOfMatch(tokens, from, parts, 0) < 0) return undefined;
  const taken: Match["parts"] = parts.map(() => undefined);
  return { from, to: endOfMatch(tokens, from, parts, 0, taken), parts: taken };
}

export function isAt(tokens: readonly Token[], at: number, pattern: string): boolean {
  return at >= 0 && endOfMatch(tokens, at, partsOf(pattern), 0) >= 0;
}

export function matchAt(tokens: readonly Token[], at: number, pattern: string): Match | undefined {
  return matchParts(tokens, at, partsOf(pattern));
}

/** The first answer that `propose` gives for a match, from left to right. */
export function firstMatch<Answer>(
  tokens: readonly Token[],
  pattern: string,
  from: number,
  propose: (match: Match) => Answer | undefined | false,
): Answer | undefined {
  const parts = partsOf(pattern);
  for (let at = from; at < tokens.length; at++) {
    const match = matchParts(tokens, at, parts);
    const answer = match && propose(match);
    if (answer) return answer;
  }
  return undefined;
}
