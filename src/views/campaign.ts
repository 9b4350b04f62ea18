import type { Message } from "../core/message.ts";
import { bold, lines, names, plain, small } from "../core/text.ts";
import type { CarriedOver, Scope } from "../game/campaigns.ts";
import { rulesOf } from "../game/table.ts";
import { countOf, type PointsSystem } from "../rules/points.ts";
import type { Rules } from "../rules/rules.ts";
import type { Campaign } from "../store/campaigns.ts";
import type { Gm } from "../store/records.ts";
import { FAVOR_EMOJI, rulesName } from "./holdings.ts";
import { CONFIRM, type Question } from "./question.ts";

export function rulesLines({ favor, points, keepD4 }: Rules): string {
  const passing = keepD4 ? "pass any steps but the last" : "pass steps";
  return lines(
    favor &&
      `${FAVOR_EMOJI} **Favor Die**: each award grows it, from d4 to d12. Add it to a d20 after you see the roll, or ${passing} to an ally.`,
    points && `${points.emoji} **${points.name}**: ${points.summary}`,
  );
}

function gmNames(gms: Gm[], most?: number): string {
  return (
    names(
      gms.map(({ kind, name }) => (kind === "role" ? `the ${name} role` : name)),
      most,
    ) || "nobody"
  );
}

export function rulesMessage(campaign: Campaign): Message {
  const rules = rulesOf(campaign);
  const heading = `📜 ${bold(campaign.name)} plays ${rulesName(rules)}`;
  return { private: true, text: lines(heading, rulesLines(rules), small(`Run by ${gmNames(campaign.gms, 15)}`)) };
}

/** Explains only what is new. */
export function rulesChangedMessage(campaign: Campaign, before?: Rules): Message {
  const rules = rulesOf(campaign);
  const favor = rules.favor && (!before?.favor || before.keepD4 !== rules.keepD4);
  const points = rules.points === before?.points ? undefined : rules.points;
  const turnedOff = (before?.favor && !rules.favor) || (before?.points && !rules.points);
  return {
    text: lines(
      `📜 ${bold(campaign.name)} now plays ${rulesName(rules)}`,
      rulesLines({ ...rules, favor, points }),
      turnedOff && small("Everyone keeps what they held, in case it's turned back on."),
    ),
  };
}

export function createdMessage(campaign: Campaign, displaced: Campaign | undefined): Message {
  return {
    text: lines(
      `📜 ${bold(campaign.name)} begins here, with ${gmNames(campaign.gms)} as GM`,
      rulesLines(rulesOf(campaign)) || "No rules are on yet. Pick some with `/campaign rules`.",
      displaced && small(`${plain(displaced.name)} is safe, and \`/campaign use\` brings it back here.`),
    ),
  };
}

export function tiedMessage({ name }: Campaign, scope: Scope): Message {
  const where = { channel: "in this channel", category: "in this category", server: "across this server" }[scope];
  return {
    text: lines(
      `📜 ${bold(name)} is now played ${where}`,
      scope !== "channel" && small("A channel with a campaign of its own keeps it."),
    ),
  };
}

export function gmMessage(campaign: Campaign, who: Gm, removed: boolean): Message {
  const subject = who.kind === "role" ? `The ${bold(who.name)} role` : bold(who.name);
  const change = `${subject} is ${removed ? "no longer" : "now"} a GM of ${plain(campaign.name)}`;
  return { text: lines(`🎩 ${change}`, small(`Run by ${gmNames(campaign.gms, 10)}`)) };
}

export function whichRulesQuestion(choices: Rules[]): Question {
  const labelOf = ({ favor, points }: Rules) =>
    favor ? `Favor Die${points ? ` and ${points.unit[1]}` : ""}` : `${points?.name}`;
  return {
    id: "which rules",
    text: lines(
      "There's no campaign here yet. Which rules do you play?",
      small("You'll be its GM, and `/campaign rules` can change them later."),
    ),
    answers: choices.map((rules, index) => ({ value: String(index), label: labelOf(rules) })),
  };
}

export function carryOverQuestion(system: PointsSystem, carried: CarriedOver[]): Question {
  return {
    id: "carry over",
    text: lines(
      `Switch to **${system.name}**? Held points carry over, up to ${system.cap} each, and the rest are lost.`,
      small("To settle them under the old rules, cancel and `/session end` first."),
    ),
    list: carried.map(
      ({ character, kept }) => `${bold(character.name)}: ${character.points} → ${countOf(system, kept)}`,
    ),
    answers: [CONFIRM],
  };
}
