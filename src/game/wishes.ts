import { comparable } from "../core/words.ts";
import { isD20Roll, type Reading } from "../dice/index.ts";
import type { BeforeBonus } from "../rules/points.ts";
import type { Rules } from "../rules/rules.ts";

// Words typed among the dice that probably meant an option. As labels they would look as if they had worked.

const SECRECY = /^(?:secret(?:ly)?|private(?:ly)?)\b|\b(?:secret(?:ly)?|private(?:ly)?)(?:: ?(?:true|yes))?\W*$/i;

/** Only as the first or last word, so that "d20 secret doors" is just a search. */
export function wishesSecrecy(typed: string, { label }: Reading): boolean {
  return label !== undefined && !/#\s*\D/.test(typed) && SECRECY.test(typed);
}

/** A label that is a bonus's name, or that ends "with" one. */
export function wishedBonus({ label, dice, repeat }: Reading, { points }: Rules): BeforeBonus | undefined {
  if (label === undefined || !points || repeat > 1 || !isD20Roll(dice)) return undefined;
  const wish = comparable(label).replace(/^.*\b(?:with|using|spend:?) ?/, "");
  const before = points.bonuses.filter((bonus) => bonus.when === "before");
  return before.find(({ id, name }) => [id, name, points.unit[0]].some((word) => comparable(word) === wish));
}
