import { refusal } from "../core/refusal.ts";
import { comparable } from "../core/words.ts";
import type { Bonus } from "../rules/points.ts";
import { FAVOR, type Rules } from "../rules/rules.ts";
import { SYSTEMS } from "../rules/systems/index.ts";
import { rulesOf, type Table } from "./table.ts";

const FAVOR_OFFER = {
  id: FAVOR,
  name: "Favor Die",
  hint: "add your whole die to a d20 roll",
  when: "favor",
} as const;

/** Something that a player can spend on. */
export type Offer = Bonus | typeof FAVOR_OFFER;

export function offersOf({ favor, points }: Rules): Offer[] {
  return [...(points?.bonuses ?? []), ...(favor ? [FAVOR_OFFER] : [])];
}

/** Declared with a roll, not after it. */
export function goesWithRoll({ when }: Offer): boolean {
  return when === "before" || when === "favor";
}

function squash(text: string): string {
  return comparable(text)
    .replace("favour", FAVOR)
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** By id, by name, or by the start of either when only one begins that way. */
export function pickByName<T extends { id: string; name: string }>(among: readonly T[], text: string): T | undefined {
  const wanted = squash(text);
  const where = (test: (word: string) => boolean) => among.filter(({ id, name }) => [id, name].map(squash).some(test));
  const begun = wanted.length >= 3 ? where((word) => word.startsWith(wanted)) : [];
  return where((word) => word === wanted)[0] ?? (begun.length === 1 ? begun[0] : undefined);
}

function readOffers(among: Offer[], text: string): Offer[] | undefined {
  // Discord sometimes sends a suggestion's label, which is "Name: hint".
  const [names = ""] = text.split(":");
  for (const separator of [/[+,&]|\band\b/i, /[+,&\s]|\b(?:and|extra|roll|die)\b/i]) {
    const found = names
      .split(separator)
      .filter(squash)
      .map((part) => pickByName(among, part));
    if (found.length > 0 && found.every((offer) => offer !== undefined)) return [...new Set(found)];
  }
  return undefined;
}

/** What was typed as a `bonus` or a `spend`: one offer, or several that go together. */
export function offersNamed({ campaign }: Table, text: string): Offer[] {
  const offers = offersOf(rulesOf(campaign));
  const found = readOffers(offers, text);
  if (found) return found;
  if (offers.length === 0) {
    throw refusal`${campaign.name} has nothing to spend. A GM can turn Favor or points on with \`/campaign rules\`.`;
  }
  const choices = offers.map(({ name }) => name).join(", ");
  const elsewhere = SYSTEMS.flatMap(
    (points) => readOffers(offersOf({ favor: true, points, keepD4: false }), text) ?? [],
  );
  const missing = elsewhere.find(({ id }) => !offers.some((offer) => offer.id === id));
  if (missing) throw refusal`${missing.name} isn't part of ${campaign.name}'s rules. Pick from: ${choices}.`;
  throw refusal`I don't know the spend “${text}”. Pick from: ${choices}.`;
}
