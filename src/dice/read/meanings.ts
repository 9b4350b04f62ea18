// Looks tokens up in the table of words. `divided by` becomes one token, which means "divided".
import { spell, type Token, tokenise } from "./tokens.ts";
import { LANGUAGES, type Meaning, MISSPELLINGS, NUMERALS } from "./words.ts";

const MEANINGS = new Map<string, Meaning[]>(NUMERALS.map((word) => [word, ["numeral"]]));
const PHRASE_STARTS = new Set<string>();
const LONGEST_PHRASE = 3;

for (const language of LANGUAGES) {
  for (const [meaning, list] of Object.entries(language) as [Meaning, string][]) {
    for (const phrase of list.split(", ").filter(Boolean)) {
      const words = tokenise(phrase).map(spell);
      if (words.length > 1) PHRASE_STARTS.add(words[0] as string);
      MEANINGS.set(words.join(" "), [...(MEANINGS.get(words.join(" ")) ?? []), meaning]);
    }
  }
}

export function withMeanings(tokens: Token[]): Token[] {
  const found: Token[] = [];
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at] as Token;
    const length = lengthOfPhrase(tokens, at);
    const own = tokens.slice(at, at + length);
    const text = length > 1 ? own.map(spell).join(" ") : token.text;
    const means = token.kind === "tag" ? undefined : (MEANINGS.get(text) ?? misspelt(text));
    const kind = length > 1 ? "word" : token.kind;
    found.push({
      ...token,
      kind,
      text,
      end: own.at(-1)?.end ?? token.end,
      means: means ?? token.means,
      value: numeralOf(text) ?? token.value,
    });
    at += length;
  }
  return found;
}

/** An ordinal such as `2nd` is a word too, so that its number is never taken for arithmetic. */
function lengthOfPhrase(tokens: Token[], at: number): number {
  const [first, second] = [tokens[at] as Token, tokens[at + 1]];
  if (first.kind === "number")
    return second && !second.spaced && MEANINGS.get(second.text)?.includes("ordinalEnding") ? 2 : 1;
  if (first.kind !== "word" || !PHRASE_STARTS.has(first.text)) return 1;
  for (let length = Math.min(LONGEST_PHRASE, tokens.length - at); length > 1; length--) {
    if (
      MEANINGS.has(
        tokens
          .slice(at, at + length)
          .map(spell)
          .join(" "),
      )
    )
      return length;
  }
  return 1;
}

function misspelt(word: string): Meaning[] | undefined {
  const found = word.length > 4 ? MISSPELLINGS.find(([pattern]) => pattern.test(word)) : undefined;
  return found && [found[1]];
}

function numeralOf(word: string): number | undefined {
  return NUMERALS.indexOf(word) + 1 || undefined;
}
