import { refusal } from "../core/refusal.ts";
import { DIE_NAMES, type Pass, pass, passableSteps, possiblePasses } from "../rules/favor.ts";
import { countOf, type PointsSystem } from "../rules/points.ts";
import type { Character } from "../store/characters.ts";
import type { Shift } from "./awards.ts";
import { requireUnretired } from "./characters.ts";
import { actingGm } from "./naming.ts";
import { present } from "./party.ts";
import { record } from "./record.ts";
import { beginAct } from "./sessions.ts";
import { requireFavor, requirePoints, type Table } from "./table.ts";

export interface Handover {
  giver: Shift;
  recipient: Shift;
  gm: string | undefined;
}

export type Passed = Handover & { absorbed: number; snapped: number };

function handover(table: Table, giver: Character, recipient: Character): Handover {
  return {
    giver: { character: giver, before: { ...giver } },
    recipient: { character: recipient, before: { ...recipient } },
    gm: actingGm(table, giver),
  };
}

function requireAllies(giver: Character, recipient: Character): void {
  if (giver.userId === recipient.userId) {
    throw refusal`That has to go to an ally, not between one player's own characters. Pick another player.`;
  }
  requireUnretired(giver);
  requireUnretired(recipient);
}

function planPass(table: Table, giver: Character, recipient: Character, steps: number): Pass {
  const { keepD4 } = table.campaign;
  requireFavor(table);
  requireAllies(giver, recipient);
  const result = pass(giver.steps, recipient.steps, steps, keepD4);
  if (typeof result !== "string") return result;
  if (result === "holds none") throw refusal`${giver.name} has no Favor Die to pass. The next award brings a d4.`;
  if (result === "recipient is full") {
    throw refusal`${recipient.name} already holds a d12, so nothing fits. Keep yours, or pick another ally.`;
  }
  const most = passableSteps(giver.steps, keepD4);
  if (most === 0) throw refusal`At this table the last d4 stays with ${giver.name}. Spend it, or wait for it to grow.`;
  const die = `${DIE_NAMES[giver.steps]}`;
  const amount = most === 1 ? "1 step" : `${most} steps`;
  throw keepD4
    ? refusal`${giver.name} holds a ${die}, and at this table the last d4 stays. Pass ${amount} at most.`
    : refusal`${giver.name}'s ${die} holds only ${amount}. Pass ${amount} at most.`;
}

/** Every amount that fits. Refuses when there is none. */
export function passChoices(table: Table, giver: Character, recipient: Character): Pass[] {
  planPass(table, giver, recipient, 1);
  return possiblePasses(giver.steps, recipient.steps, table.campaign.keepD4).filter(({ snapped }) => snapped === 0);
}

export function passFavor(table: Table, giver: Character, recipient: Character, steps: number): Passed {
  const plan = planPass(table, giver, recipient, steps);
  beginAct(table);
  const passed = { ...handover(table, giver, recipient), absorbed: plan.absorbed, snapped: plan.snapped };
  record(table, { kind: "pass", steps: plan.absorbed, characters: [giver.number, recipient.number] }, [
    [giver, { steps: plan.giver }],
    [recipient, { steps: plan.recipient }],
  ]);
  return passed;
}

function requireGift(table: Table, giver: Character): [PointsSystem, "points" | "spare"] {
  const system = requirePoints(table);
  const { gives, unit, name } = system;
  if (!gives) throw refusal`${name} can't be given away. Use your own with \`/inspire spend\`.`;
  if (giver[gives] > 0) return [system, gives];
  throw gives === "spare"
    ? refusal`${giver.name} has no spare ${unit[0]}. Only an award that comes while you hold one can be given away.`
    : refusal`${giver.name} has no ${unit[0]} to give. It comes from the GM's awards.`;
}

/** The allies at the table who have room for a gift. Refuses when there is none. */
export function giftChoices(table: Table, giver: Character): Character[] {
  const [system] = requireGift(table, giver);
  const allies = present(table).filter(({ userId, points }) => userId !== giver.userId && points < system.cap);
  if (allies.length > 0) return allies;
  throw refusal`Nobody at the table has room for it. Try later, or name a newcomer with \`/inspire give\`.`;
}

export function givePoint(table: Table, giver: Character, recipient: Character): Handover & { system: PointsSystem } {
  beginAct(table);
  const [system, from] = requireGift(table, giver);
  requireAllies(giver, recipient);
  if (recipient.points >= system.cap) {
    throw refusal`${recipient.name} already holds ${countOf(system, recipient.points)}. Pick another ally.`;
  }
  const given = { ...handover(table, giver, recipient), system };
  record(table, { kind: "give", ruleset: system.id, characters: [giver.number, recipient.number] }, [
    [giver, { [from]: giver[from] - 1 }],
    [recipient, { points: recipient.points + 1 }],
  ]);
  return given;
}
