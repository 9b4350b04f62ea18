import { refusal } from "../core/refusal.ts";
import { sidesOf } from "../rules/favor.ts";
import { type Bonus, costOf, type PointsSystem } from "../rules/points.ts";
import { FAVOR } from "../rules/rules.ts";
import type { Character } from "../store/characters.ts";
import type { Outcome } from "../store/records.ts";
import type { Roll } from "../store/rolls.ts";
import { requireUnretired } from "./characters.ts";
import { actingGm } from "./naming.ts";
import { record } from "./record.ts";
import { beginAct, isIdle } from "./sessions.ts";
import { requireFavor, requirePoints, type Table } from "./table.ts";

/** A character who can afford a spend. Only the two checks below make one. */
export interface Payer {
  table: Table;
  character: Character;
  gm: string | undefined;
}

export type FavorPayer = Payer & { sides: number };
export type PointsPayer = Payer & { system: PointsSystem };

export function favorPayer(table: Table, character: Character): FavorPayer {
  requireFavor(table);
  requireUnretired(character);
  if (character.steps === 0) {
    throw refusal`${character.name} has no Favor Die to spend. An ally can pass some with \`/favor pass\`, even after the roll.`;
  }
  beginAct(table);
  return { table, character, gm: actingGm(table, character), sides: sidesOf(character.steps) };
}

export function pointsPayer(table: Table, character: Character): PointsPayer {
  const system = requirePoints(table);
  const idle = isIdle(table);
  requireUnretired(character);
  // First, since a session that opens now brings the starting point.
  beginAct(table);
  if (character.points > 0) return { table, character, gm: actingGm(table, character), system };
  if (system.startingPoints > 0 && character.status === "away") {
    throw refusal`${character.name} is marked away, and has no ${system.unit[1]}. Tap I'm playing, or set them active with \`/character edit\`.`;
  }
  if (idle && system.startingPoints > 0) {
    throw refusal`${character.name} has no ${system.unit[1]} left. If this is a new game night, a GM's \`/session end\` closes the last one and brings a fresh start.`;
  }
  throw refusal`${character.name} has no ${system.unit[1]} to spend. More come from the GM's awards.`;
}

export interface Purchase {
  roll?: Pick<Roll, "id" | "secret">;
  outcome?: Outcome;
}

function detailsOf({ roll, outcome }: Purchase): { roll?: string; secret?: boolean; outcome?: Outcome } {
  return roll?.secret ? { roll: roll.id, secret: true } : { roll: roll?.id, outcome };
}

/** Gives the entry's number. */
export function payFavor({ table, character }: FavorPayer, purchase: Purchase): number {
  const deed = { kind: "spend", ruleset: FAVOR, bonus: FAVOR, ...detailsOf(purchase) } as const;
  return record(table, { ...deed, characters: [character.number] }, [[character, { steps: 0 }]]).number;
}

export function payPoints({ table, character, system }: PointsPayer, bonus: Bonus, purchase: Purchase): number {
  const deed = { kind: "spend", ruleset: system.id, bonus: bonus.id, ...detailsOf(purchase) } as const;
  const points = character.points - costOf(bonus, character.points);
  return record(table, { ...deed, characters: [character.number] }, [[character, { points }]]).number;
}
