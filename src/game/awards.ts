import { refusal } from "../core/refusal.ts";
import { awardStep } from "../rules/favor.ts";
import { countOf, gainPoints, type PointsSystem } from "../rules/points.ts";
import { FAVOR } from "../rules/rules.ts";
import type { Character } from "../store/characters.ts";
import { requireUnretired } from "./characters.ts";
import { requireGm } from "./gms.ts";
import { numbersOf } from "./party.ts";
import { type Edit, record } from "./record.ts";
import { beginAct } from "./sessions.ts";
import { requireFavor, requirePoints, type Table } from "./table.ts";

/** The Favor Die, or whichever points the campaign plays. */
export type Prize = typeof FAVOR | "points";

export interface Occasion {
  amount?: number | undefined;
  reason?: string | undefined;
  post?: string | undefined;
}

/** A character as they are now, and as they were. */
export interface Shift {
  character: Character;
  before: Character;
}

export interface Award extends Occasion {
  /** Undefined for Favor. */
  system: PointsSystem | undefined;
  amount: number;
  recipients: Shift[];
}

/** The Favor Die's rulebook calls it inspiration too. */
export function inspirationPrize({ campaign }: Table): Prize {
  return campaign.pointsOn || !campaign.favor ? "points" : FAVOR;
}

function systemFor(table: Table, prize: Prize): PointsSystem | undefined {
  if (prize === "points") return requirePoints(table);
  requireFavor(table);
  return undefined;
}

export function award(table: Table, prize: Prize, characters: Character[], occasion: Occasion = {}): Award {
  const { amount = 1, reason, post } = occasion;
  requireGm(table, "give awards");
  const system = systemFor(table, prize);
  if (!system && amount > 1) {
    throw refusal`A Favor Die grows one step for each award. Leave out points, or use \`/favor set\`.`;
  }
  if (characters.length === 0) {
    throw refusal`Nobody is at the table yet. Award one player, or \`/session start\` gives everyone a button to join.`;
  }
  characters.forEach(requireUnretired);
  beginAct(table);
  const recipients = characters.map((character) => ({ character, before: { ...character } }));
  const edits = characters.map(
    (c): Edit => [c, system ? gainPoints(system, c, amount) : { steps: awardStep(c.steps) }],
  );
  const ruleset = system?.id ?? FAVOR;
  record(table, { kind: "award", ruleset, amount, reason, post, characters: numbersOf(characters) }, edits);
  return { system, amount, recipients, reason, post };
}

/** `to` counts steps or points. It is book-keeping, not play, so it opens no session. */
export function setBalance(table: Table, prize: Prize, character: Character, to: number): Shift {
  requireGm(table, "set a balance");
  const system = systemFor(table, prize);
  if (system && to > system.cap) {
    throw refusal`A character holds ${countOf(system, system.cap)} at most. Pick 0 to ${system.cap}.`;
  }
  const before = { ...character };
  const deed = { kind: "set" as const, ruleset: system?.id ?? FAVOR, characters: [character.number] };
  record(table, deed, [[character, system ? { points: to } : { steps: to }]]);
  return { character, before };
}
