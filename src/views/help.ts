import type { Message } from "../core/message.ts";
import { bold, lines, small } from "../core/text.ts";
import { rulesOf } from "../game/table.ts";
import { FAVOR_ONLY, type Rules } from "../rules/rules.ts";
import type { Campaign } from "../store/campaigns.ts";
import { rulesLines } from "./campaign.ts";

export interface Listed {
  typed: string;
  description: string;
  gm: boolean | undefined;
}

export interface Topic {
  id: string;
  name: string;
  /** The first words of its commands. */
  groups: string[];
  text?: (rules: Rules) => string;
}

const DICE = lines(
  "`d20+5 adv` advantage, or `dis`",
  "`d20+5 dc 15 stealth` a target and a label",
  "`4d6kh3` keep the highest 3",
  "`3d6!` explode · `2d6ro<=2` reroll low dice once",
  "`6#4d6kh3` six separate rolls",
);

function favorText(rules: Rules): string {
  return lines(
    rulesLines({ ...rules, favor: true, points: undefined }),
    "Spending uses the whole die. Until then it keeps, from one session to the next.",
    !rules.favor && small("It's off here. A GM can turn it on with `/campaign rules`."),
  );
}

function pointsText(rules: Rules): string {
  if (!rules.points) return "There are no points here. A GM can pick a system with `/campaign rules`.";
  const bonuses = rules.points.bonuses.map(({ emoji, name, hint }) => `${emoji} **${name}**: ${hint}`);
  return lines(rulesLines({ ...rules, favor: false }), ...bonuses);
}

export const TOPICS: readonly Topic[] = [
  { id: "dice", name: "Dice and saved rolls", groups: ["roll", "odds", "macro"], text: () => DICE },
  { id: "favor", name: "The Favor Die", groups: ["favor"], text: favorText },
  { id: "points", name: "Inspiration and points", groups: ["inspire"], text: pointsText },
  { id: "characters", name: "Characters and the party", groups: ["character", "party"] },
  { id: "sessions", name: "Sessions and history", groups: ["session", "history", "undo"] },
  { id: "campaigns", name: "Campaigns and GMs", groups: ["campaign", "gm"] },
  {
    id: "privacy",
    name: "Privacy and the rest",
    groups: ["privacy"],
    text: () => "Something wrong? Tell whoever added me to this server, or whoever hosts me.",
  },
];

function commandLines(commands: Listed[]): string {
  return lines(...commands.map(({ typed, description }) => `${typed} ${description}`));
}

export function overviewMessage(campaign: Campaign | undefined, commands: Listed[]): Message {
  const welcome = "👋 No set-up needed: a GM's first `/favor award` or `/inspire award` starts the campaign.";
  const forGms = commands.filter(({ gm }) => gm).map(({ typed }) => typed);
  const rules = lines(!campaign && welcome, rulesLines(campaign ? rulesOf(campaign) : FAVOR_ONLY));
  const list = lines(
    commandLines(commands.filter(({ gm }) => !gm)),
    forGms.length > 0 && `**For GMs:** ${forGms.join(" ")}`,
    small(`\`/help\` has topics too: ${TOPICS.map(({ id }) => id).join(", ")}`),
  );
  return { private: true, text: `${lines(campaign && `📜 ${bold(campaign.name)}`, rules)}\n\n${list}` };
}

export function topicMessage({ name, text }: Topic, rules: Rules, commands: Listed[]): Message {
  return { private: true, text: lines(`**${name}**`, text && `${text(rules)}\n`, commandLines(commands)) };
}
