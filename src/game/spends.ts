import { refusal } from "../core/refusal.ts";
import { poolsOf, printDice, type Rolled, rerollDie, rollDice } from "../dice/index.ts";
import type { AfterBonus, AnytimeBonus } from "../rules/points.ts";
import {
  type Barred,
  favorBar,
  isRepeat,
  meetsDc,
  type RollState,
  rerollBar,
  rolledOf,
  totalOf,
} from "../rules/roll.ts";
import type { Outcome } from "../store/records.ts";
import type { Roll } from "../store/rolls.ts";
import { type FavorPayer, type Payer, type PointsPayer, payFavor, payPoints } from "./payment.ts";
import { openSession, standingIn } from "./sessions.ts";

const SAME_TURN_MS = 60 * 1000;

function requireUnbarred(bar: Barred | undefined, name: string, { dice }: RollState): void {
  if (bar === "not a d20")
    throw refusal`${name} needs a d20 roll, and that one was ${printDice(dice)}. Nothing was spent.`;
  if (bar) throw refusal`That roll has had its ${name}, and one is the limit. Keep the rest for the next roll.`;
}

export function requireRoomForFavor({ state }: Roll): void {
  requireUnbarred(favorBar(state), "Favor", state);
}

export function requireRoomForReroll({ state }: Roll, bonus: AfterBonus): void {
  requireUnbarred(rerollBar(state, bonus), bonus.name, state);
}

function outcomeOf(before: RollState, after: RollState): Outcome {
  const saved = (meetsDc(before) === false && meetsDc(after)) || undefined;
  return { before: totalOf(before), after: totalOf(after), dc: after.dc, saved, label: after.label };
}

function keep({ table, character }: Payer, roll: Roll): void {
  // A roll made before there was a campaign, or a character, belongs to them from now on.
  roll.campaignId = table.campaign.id;
  roll.character = character.number;
  table.store.rolls.save(roll);
}

/** Gives the total before it. */
export function addFavor(payer: FavorPayer, roll: Roll): number {
  requireRoomForFavor(roll);
  const before = roll.state;
  const favor = { sides: payer.sides, face: payer.table.random(payer.sides), entry: 0 };
  roll.state = { ...before, favor };
  favor.entry = payFavor(payer, { roll, outcome: outcomeOf(before, roll.state) });
  keep(payer, roll);
  return totalOf(before);
}

/** For a d20 rolled elsewhere. Gives the die's face. */
export function addFavorElsewhere(payer: FavorPayer, total: number | undefined): number {
  const face = payer.table.random(payer.sides);
  payFavor(payer, { outcome: { before: total, after: (total ?? 0) + face } });
  return face;
}

/** `die` picks one for a bonus that rerolls a single die. Gives the total before it. */
export function reroll(payer: PointsPayer, bonus: AfterBonus, roll: Roll, die: number | undefined): number {
  requireRoomForReroll(roll, bonus);
  const { random } = payer.table;
  const before = roll.state;
  const rolled =
    die === undefined
      ? (rollDice(before.dice, random)[0] as Rolled)
      : rerollDie(before.dice, rolledOf(before), die, random);
  const spend = { name: bonus.name, emoji: bonus.emoji, rolled, entry: 0 };
  roll.state = { ...before, reroll: spend };
  spend.entry = payPoints(payer, bonus, { roll, outcome: outcomeOf(before, roll.state) });
  keep(payer, roll);
  return totalOf(before);
}

/** Counts a fresh roll as the second try at one that was made elsewhere. */
export function countAsReroll(payer: PointsPayer, bonus: AfterBonus, roll: Roll): void {
  requireRoomForReroll(roll, bonus);
  const { state } = roll;
  if (isRepeat(state)) throw refusal`${bonus.name} goes on one roll, not on a repeat. Give just that roll.`;
  if (bonus.scope === "die" && poolsOf(state.dice).reduce((sum, { count }) => sum + count, 0) > 1) {
    throw refusal`${bonus.name} redoes one die. Give just that die, like d20 or d6.`;
  }
  const outcome = { after: totalOf(state), dc: state.dc, label: state.label };
  state.reroll = { name: bonus.name, emoji: bonus.emoji, entry: payPoints(payer, bonus, { roll, outcome }) };
  keep(payer, roll);
}

/** The bot does not track turns, so it goes by the clock. */
export function mayBeSameTurn({ table, character }: PointsPayer, bonus: AnytimeBonus): boolean {
  const session = bonus.oncePer && openSession(table);
  if (!session) return false;
  return standingIn(table, session).some(
    ({ deed, at }) =>
      deed.kind === "spend" &&
      deed.bonus === bonus.id &&
      deed.characters[0] === character.number &&
      table.now - at < SAME_TURN_MS,
  );
}
