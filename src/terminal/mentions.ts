import type { Declaration } from "../bot/declaration.ts";
import type { Options } from "../bot/request.ts";
import { comparable } from "../core/words.ts";
import type { Places } from "./places.ts";
import type { Roster } from "./roster.ts";

/** A sign at the start of a word. After an operator it belongs to dice, as in `d20 + @dex`. */
const SIGN = /(?<=^|[\s,])(?<![+*/]\s+)(?:@&|@|#)/g;
const QUOTED = /^["“]([^"”]+)["”]/;
const WORD_END = /(?<=\S)(?![\p{L}\p{N}\p{M}])/gu;

interface Named {
  id: string;
  name: string;
}

/** The candidate with the longest name that the text starts with, and how much of the text that name takes. */
function startOf(text: string, candidates: Named[]): { id: string; length: number } | undefined {
  const ids = new Map(candidates.map(({ id, name }) => [comparable(name), id]));
  for (const { index: length } of [...text.matchAll(WORD_END)].slice(0, 32).reverse()) {
    const id = ids.get(comparable(text.slice(0, length)));
    if (id) return { id, length };
  }
  return undefined;
}

function mentionAt(sign: string, text: string, roster: Roster, places: Places): ReturnType<typeof startOf> {
  if (/^\s/.test(text)) return undefined;
  if (sign === "#") return startOf(text, places.all());
  if (sign === "@&") return startOf(text, roster.roles());
  const [quoted, name] = QUOTED.exec(text) ?? [];
  if (!quoted || !name) return startOf(text, roster.people());
  const person = roster.exactly(name);
  roster.meet(person);
  return { id: person.id, length: quoted.length };
}

/**
 * Does what Discord's pickers do while someone types text: `@Sam`, `@&Helpers` and `#tavern` become mentions.
 * A name that the table does not know stays text, unless quotes introduce a new person: `@"Jo Ann"`.
 */
export function withMentions(command: Declaration, options: Options, roster: Roster, places: Places): Options {
  function convert(text: string): string {
    let converted = "";
    let done = 0;
    for (const { 0: sign, index } of text.matchAll(SIGN)) {
      const found = index >= done && mentionAt(sign, text.slice(index + sign.length), roster, places);
      if (!found) continue;
      converted += `${text.slice(done, index)}<${sign}${found.id}>`;
      done = index + sign.length + found.length;
    }
    return converted + text.slice(done);
  }
  const entries = Object.entries(options).map(([name, value]) => {
    const isFreeText = typeof value === "string" && !command.options[name]?.choices;
    return [name, isFreeText ? convert(value) : value];
  });
  return Object.fromEntries(entries);
}
