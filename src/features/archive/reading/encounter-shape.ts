// What an open check or fight in an export may hold.
import { z } from "zod";
import { LIMITS } from "../../../core/limits.ts";
import type { BalanceKey } from "../../../rules/currency.ts";
import { isBalanceKey } from "../../../rules/entries.ts";
import { MOST_PARTICIPANTS } from "../../checks/creatures.ts";
import type { ArchivedCheck, ArchivedEncounters, ArchivedFight, ArchivedRoll } from "../encounters.ts";
import { distinct, need } from "./damage.ts";
import { count, emoji, id, listOf, name, slug, text } from "./values.ts";

const total = z.int();
/** Replies show dice as they are, so these hold nothing that could make a mention or a link. */
const shownDice = text(LIMITS.macroDice).regex(/^[^@[\]`:\\]+$/, "not dice");
const label = text(LIMITS.label);

const roll: z.ZodType<ArchivedRoll> = z.object({
  name: label,
  character: count.optional(),
  userId: id,
  total,
  natural: z.int().min(1).max(20).optional(),
  spends: listOf(
    z.object({
      balance: z.custom<BalanceKey>((value) => typeof value === "string" && value.length < 20 && isBalanceKey(value)),
      spend: slug,
      name,
      emoji,
      adds: total.optional(),
      dice: shownDice.optional(),
      softensFumble: z.boolean().optional(),
    }),
    100,
  ),
});

const place = { number: count.min(1), channelId: id, session: count };

export const checkShape: z.ZodType<ArchivedCheck> = z.object({
  ...place,
  name: text(LIMITS.macroDice),
  dice: text(LIMITS.macroDice).optional(),
  dc: total.optional(),
  showsDc: z.boolean(),
  blind: z.boolean(),
  asked: listOf(z.object({ userId: id, character: count.optional() }), LIMITS.characters),
  openToAll: z.boolean(),
  lines: listOf(roll, 2 * MOST_PARTICIPANTS),
  damage: text(LIMITS.macroDice).optional(),
});

export const fightShape: z.ZodType<ArchivedFight> = z.object({
  ...place,
  fighters: listOf(
    z.object({
      id: count,
      total,
      bonus: total,
      name: label.optional(),
      character: count.optional(),
      userId: id.optional(),
      roll: roll.optional(),
    }),
    2 * MOST_PARTICIPANTS,
  ),
  round: count,
  up: count.nullable(),
  moves: count,
});

/** Each is numbered by the entry that began it, so a number past the history would be used again. */
export function checkEncounters({ checks, fights }: ArchivedEncounters, cast: Set<number>, lastEntry: number): void {
  const isThere = ({ character }: { character?: number | undefined }) => character === undefined || cast.has(character);
  const numbers = [...checks, ...fights].map(({ number }) => number);
  need(distinct(numbers) && numbers.every((number) => number <= lastEntry), "checks and fights", "out of order");
  for (const [i, { asked, lines }] of checks.entries())
    need([...asked, ...lines].every(isThere), `checks.${i}`, "names a character who isn't there");
  for (const [i, { fighters, up }] of fights.entries()) {
    const ids = fighters.map((fighter) => fighter.id);
    need(fighters.every(isThere), `fights.${i}`, "names a character who isn't there");
    need(distinct(ids) && (up === null || ids.includes(up)), `fights.${i}`, "the turn order doesn't add up");
  }
}
