import { keyOf } from "../core/keys.ts";
import type { Button, Message } from "../core/message.ts";
import { bold, dotted, lines, plain, small } from "../core/text.ts";
import { formatRolled, type Rolled } from "../dice/index.ts";
import { favorChance, rerollChance } from "../rules/chances.ts";
import type { AfterBonus } from "../rules/points.ts";
import {
  callOf,
  favorBar,
  fumbleOf,
  isRepeat,
  naturalOf,
  oneOf,
  type RollState,
  rerollBar,
  standing,
  totalOf,
} from "../rules/roll.ts";
import type { Rules } from "../rules/rules.ts";
import type { Character } from "../store/characters.ts";
import type { Roll } from "../store/rolls.ts";
import { dieName, FAVOR_EMOJI, percent, viaGm } from "./holdings.ts";

// Other tools read a roll's total as the last number that stands alone in bold, so nothing after it is bold.

const DICE_ROOM = 450;
const REPEAT_ROOM = 800;

/** A roll, with what decides its buttons and its chances. There are no rules outside a campaign. */
export interface RollSight {
  roll: Roll;
  rules: Rules | undefined;
  holder: Character | undefined;
}

export function diceText({ dice }: RollState, rolled: Rolled, room: number = DICE_ROOM): string {
  return formatRolled(dice, rolled, { room, escape: plain });
}

function rerollsFor({ roll, rules }: RollSight): AfterBonus[] {
  const after = rules?.points?.bonuses.filter((bonus) => bonus.when === "after") ?? [];
  return after.filter((bonus) => !rerollBar(roll.state, bonus));
}

/** The steps of a die that could still be added. */
function stepsInHand({ roll, rules, holder }: RollSight): number {
  return rules?.favor && !favorBar(roll.state) ? (holder?.steps ?? 0) : 0;
}

function naturalText(state: RollState): string | undefined {
  const fumble = fumbleOf(state);
  if (fumble === "ordinary") return `❌ Natural 1: just an ordinary failure, thanks to ${state.boost?.name}`;
  if (fumble) return "💀 Natural 1: a critical failure";
  const natural = naturalOf(state);
  return natural === 20 ? "🌟 Natural 20!" : natural === 1 ? "💀 Natural 1" : undefined;
}

export function verdict(sight: RollSight): string {
  const { state } = sight.roll;
  const { dc } = state;
  if (dc === undefined) return naturalText(state) ?? "";
  const steps = stepsInHand(sight);
  const call = callOf(state, steps);
  if (call === "met") return lines(naturalText(state), `✅ Meets DC ${dc}`);
  const gap = dc - totalOf(state);
  const missed = fumbleOf(state) ? `🎯 DC ${dc}` : `❌ Misses DC ${dc} by ${gap}`;
  const rerolls = sight.holder?.points ? rerollsFor(sight) : [];
  const chances = [
    ...(call === "open" ? [{ name: `Favor ${dieName(steps)}`, chance: favorChance(state, dc, steps) }] : []),
    ...rerolls.map((bonus) => ({ name: bonus.name, chance: rerollChance(state, dc, bonus) })),
  ].flatMap(({ name, chance }) => (chance ? `${name} ${percent(chance)}` : []));
  return lines(
    naturalText(state),
    call === "open" ? `🎯 DC ${dc}, ${gap} to go` : missed,
    chances.length > 0 && `Chance to make it: ${dotted(...chances)}`,
  );
}

/** The verdict in one sign, or nothing while it is open. */
export function markOf(sight: RollSight): string {
  return { met: "✅", missed: "❌", open: "" }[callOf(sight.roll.state, stepsInHand(sight)) ?? "open"];
}

export function workings(state: RollState): string {
  const { boost, reroll, favor } = state;
  const first = state.results[0] as Rolled;
  const second = standing(reroll)?.rolled;
  const added = [
    boost && !boost.undone && `${boost.emoji} ${boost.name}${boost.adds ? ` +${boost.adds}` : ""}`,
    favor && !favor.undone && `${FAVOR_EMOJI} Favor d${favor.sides} +${favor.face}`,
  ].filter(Boolean);
  const sum = (rolled: Rolled) => diceText(state, rolled) + (added.length > 0 ? ` = ${rolled.total}` : "");
  const undone = [boost, reroll, favor && { ...favor, name: "Favor" }].filter((spend) => spend?.undone);
  return lines(
    second && `${diceText(state, first)} = ~~${first.total}~~`,
    standing(reroll) ? `${reroll?.emoji} ${reroll?.name}: ${sum(second ?? first)}` : sum(first),
    dotted(...added),
    state.cancelled && small("Advantage and disadvantage cancel out."),
    undone.length > 0 && small(`↩️ Undone by a GM: ${undone.map((spend) => spend?.name).join(", ")}`),
    boost?.undone && boost.adds === 0 && small("These dice were rolled with it, so roll again."),
  );
}

function repeatLines(sight: RollSight): string[] {
  const { state } = sight.roll;
  const room = Math.min(DICE_ROOM, Math.floor(REPEAT_ROOM / state.results.length));
  return state.results.map((rolled, index) => {
    const one = oneOf(state, index);
    const natural = { 20: "🌟", 1: "💀" }[naturalOf(one) ?? 0];
    const mark = markOf({ ...sight, roll: { ...sight.roll, state: one } });
    return [`**${rolled.total}**`, natural, mark, "·", diceText(state, rolled, room)].filter(Boolean).join(" ");
  });
}

export function rollText(sight: RollSight): string {
  const { name, secret, state } = sight.roll;
  const who = `${secret ? "🤫" : "🎲"} ${bold(name)}${viaGm(state.gm)}`;
  const label = state.label && plain(state.label);
  if (!isRepeat(state))
    return lines(dotted(`${who} rolls **${totalOf(state)}**`, label), workings(state), verdict(sight));
  const heading = dotted(
    `${who} rolls ${state.results.length} times`,
    label,
    state.dc !== undefined && `DC ${state.dc}`,
  );
  return lines(heading, ...repeatLines(sight));
}

function rollButtons(sight: RollSight): Button[] {
  const { id, secret, state } = sight.roll;
  const favor = sight.rules?.favor && !favorBar(state);
  return [
    ...(favor ? [{ key: keyOf("favor", id), label: "Spend Favor", emoji: FAVOR_EMOJI, tone: "main" as const }] : []),
    ...rerollsFor(sight).map((bonus) => ({ key: keyOf("bonus", id, bonus.id), label: bonus.name, emoji: bonus.emoji })),
    ...(favor && !secret ? [{ key: keyOf("pass", id), label: "Pass Favor", emoji: "🤝" }] : []),
  ];
}

export function rollMessage(sight: RollSight): Message & { key: string } {
  const { id, secret } = sight.roll;
  return { key: `roll ${id}`, text: rollText(sight), private: secret, buttons: rollButtons(sight) };
}

/** All that the table sees of a secret roll. Spends are always public. */
export function secretNotice({ roll, rules }: RollSight, deed = "rolls in secret"): Message {
  return {
    text: `🤫 ${bold(roll.name)}${viaGm(roll.state.gm)} ${deed}`,
    buttons: rules ? [{ key: keyOf("view", roll.id), label: "View" }] : [],
  };
}

export function rollMessages(sight: RollSight): Message[] {
  const { secret, state } = sight.roll;
  if (!secret) return [rollMessage(sight)];
  const spent = [state.boost?.name, state.reroll?.name, state.favor && "Favor"].filter(Boolean).join(" and ");
  return [rollMessage(sight), secretNotice(sight, spent ? `rolls in secret, with ${spent}` : undefined)];
}
