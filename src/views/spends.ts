import type { Message } from "../core/message.ts";
import { bold, code, dotted, lines, plain, small, timeAgo } from "../core/text.ts";
import { clip } from "../core/words.ts";
import { type ListedDie, printDice } from "../dice/index.ts";
import type { FavorPayer, Payer, PointsPayer } from "../game/payment.ts";
import { type AfterBonus, type AnytimeBonus, type Bonus, countOf } from "../rules/points.ts";
import { isRepeat, rolledOf, totalOf } from "../rules/roll.ts";
import type { Roll } from "../store/rolls.ts";
import { FAVOR_EMOJI, viaGm } from "./holdings.ts";
import { CONFIRM, oneOf, type Question } from "./question.ts";
import { diceText, markOf, type RollSight, secretNotice, verdict, workings } from "./roll.ts";

function who({ character, gm }: Payer): string {
  return `${bold(character.name)}${viaGm(gm)}`;
}

function pointsLeft({ system, character }: PointsPayer): string {
  return `${countOf(system, character.points)} left`;
}

/** What a spend did to a roll. It is `brief` when the roll's own message shows the rest. */
export interface Effect {
  sight: RollSight;
  before: number;
  brief: boolean;
}

function effectMessage(deed: string, { sight, before, brief }: Effect, left?: string): Message {
  const { state } = sight.roll;
  const change = `${deed}: ${before} → **${totalOf(state)}**`;
  const footnote = dotted(state.label && plain(state.label), left);
  const body = brief ? [change, markOf(sight)].join(" ").trim() : lines(change, workings(state), verdict(sight));
  return { text: lines(body, footnote && small(footnote)) };
}

/** A spend on a secret roll is told under the spender's name, whoever rolled. */
function inSecret(payer: Payer, sight: RollSight, deed: string): Message {
  const roll = { ...sight.roll, name: payer.character.name, state: { ...sight.roll.state, gm: payer.gm } };
  return secretNotice({ ...sight, roll }, `${deed} a secret roll`);
}

export function favorLine(payer: FavorPayer, effect: Effect): Message {
  const { secret, state } = effect.sight.roll;
  if (secret) return inSecret(payer, effect.sight, `spends a d${payer.sides} of Favor on`);
  return effectMessage(`${FAVOR_EMOJI} ${who(payer)} adds ${state.favor?.face} with a d${payer.sides}`, effect);
}

export function rerollLine(payer: PointsPayer, bonus: AfterBonus, effect: Effect): Message {
  if (effect.sight.roll.secret) return inSecret(payer, effect.sight, `takes a ${bonus.name} on`);
  return effectMessage(`${bonus.emoji} ${who(payer)} rerolls`, effect, pointsLeft(payer));
}

export function favorElsewhereMessage(payer: FavorPayer, total: number | undefined, face: number): Message {
  const result = total === undefined ? `**${face}**\nAdd it to your d20 roll.` : `${total} → **${total + face}**`;
  const deed = total === undefined ? "rolls their Favor Die," : `adds ${face} with`;
  return { text: `${FAVOR_EMOJI} ${who(payer)} ${deed} a d${payer.sides}: ${result}` };
}

function effectOf(bonus: Bonus): string {
  if (bonus.when === "anytime") return bonus.announcement;
  if (bonus.when === "after") return `takes a ${bonus.name} at the table, and the new result stands`;
  const softens = bonus.softensFumble ? ", and a natural 1 is only an ordinary failure" : "";
  return `takes ${bonus.name} on their next d20${bonus.adds ? `: +${bonus.adds}` : ""}${softens}`;
}

export function offTableMessage(payer: PointsPayer, bonus: Bonus): Message {
  return { text: lines(`${bonus.emoji} ${who(payer)} ${effectOf(bonus)}.`, small(pointsLeft(payer))) };
}

export function dieAloneQuestion({ sides, character }: FavorPayer): Question {
  const text = lines(
    `I see no d20 roll here to add it to. Spend ${bold(character.name)}'s d${sides} anyway, and add it yourself?`,
    small("Rolled real dice? Give `/favor spend` your total, and I'll do the sum."),
  );
  return { id: "elsewhere", text, answers: [CONFIRM] };
}

export function ownDiceQuestion({ system, character }: PointsPayer, bonus: Bonus): Question {
  const text = lines(
    `Rolling real dice? ${bonus.name} costs ${bold(character.name)} ${countOf(system, 1)}.`,
    small("Or cancel and fill in the dice option, and I'll roll them."),
  );
  return { id: "elsewhere", text, answers: [CONFIRM] };
}

export function sameTurnQuestion({ character }: Payer, { name, oncePer }: AnytimeBonus): Question {
  const text = `${bold(character.name)} just took ${name}, and it's one each ${oncePer}. Is this a new ${oncePer}?`;
  return { id: "same turn", text, answers: [CONFIRM] };
}

export const ELSEWHERE = "elsewhere" as const;

export function staleRollQuestion({ id, at, state }: Roll, spend: string): Question {
  const what = dotted(
    code(printDice(state.dice), 60),
    !isRepeat(state) && `total ${totalOf(state)}`,
    state.label && plain(state.label),
  );
  return {
    id: "stale roll",
    text: lines(`The last roll here was ${timeAgo(at)}. Spend ${spend} on that one?`, what),
    answers: [CONFIRM, { value: ELSEWHERE, label: "No, on real dice" }],
    terms: id,
  };
}

export function whichRollQuestion(parts: [index: number, roll: Roll][], spend: string): Question {
  const choices = parts.map(([index, { state }]) => ({
    value: String(index),
    label: `Roll ${index + 1}: ${totalOf(state)}`,
  }));
  const terms = parts.map(([, { id }]) => id).join();
  return { id: "which roll", text: `${spend} goes on one roll. Which one?`, terms, ...oneOf("Pick a roll", choices) };
}

export function whichDieQuestion({ id, state }: Roll, dice: ListedDie[]): Question {
  const choices = dice.map(({ index, sides, face, kept }) => ({
    value: String(index),
    label: clip(`d${sides} showing ${face}${kept ? "" : " (dropped)"}`, 40),
  }));
  const text = lines("Which die do you reroll? The new one stands.", diceText(state, rolledOf(state)));
  return { id: "which die", text, terms: id, ...oneOf("Pick a die", choices) };
}
