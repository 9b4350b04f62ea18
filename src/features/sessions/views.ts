import { amountText, cpText, poolName } from "../../core/holdings.ts";
import type { Message } from "../../core/message.ts";
import { labeller } from "../../core/naming.ts";
import { startingText } from "../../core/notes.ts";
import { buttonsOrMenu, CONFIRM, characterChoices, type Question } from "../../core/question.ts";
import { bold, dotted, lines, names, plain, small, timeAgo } from "../../core/text.ts";
import type { Unspent } from "../../rules/balances.ts";
import { type Currency, converts } from "../../rules/currency.ts";
import { type OwnSettlement, POOL } from "../../rules/entries.ts";
import { currencyOf, rulesOf } from "../../rules/rules.ts";
import { isBetweenGames } from "../../rules/sessions.ts";
import type { Character } from "../../store/characters.ts";
import type { Session } from "../../store/sessions.ts";
import { newLevelText } from "../levels/views.ts";
import type { Party } from "../party/party.ts";
import { joinButton, partyList, sessionName } from "../party/views.ts";
import type { Ending } from "./ending.ts";
import type { FirstGame } from "./starting.ts";

/** Tells the table that the session which everyone shared is now one game among others. */
export function firstGameText({ session, roster }: FirstGame): string {
  const who =
    roster.length > 0
      ? `, with ${names(
          roster.map(({ name }) => name),
          2,
        )}`
      : "";
  return `Session ${session.number} goes on in <#${session.channelId}>${who}. Anyone else in it should use \`/session join\` there.`;
}

/** `footnotes` go in small print. */
export function startMessage(
  party: Party,
  session: Session,
  continued: boolean,
  footnotes: (string | undefined)[] = [],
): Message {
  const { campaign } = party;
  const amounts = continued ? "" : startingText(rulesOf(campaign).currencies);
  const who = campaign.sessionMode === "by-channel" ? "Playing in this game?" : "New here, or back from away?";
  return {
    text: lines(
      `🎬 **${sessionName(session)}** ${continued ? "continues" : "begins"}`,
      partyList(party, footnotes.some(Boolean) ? 800 : undefined),
      small(`${who} Tap below.${amounts && ` Everyone starts with ${amounts}.`}`),
      ...footnotes.map((footnote) => footnote && small(footnote)),
    ),
    buttons: [joinButton(campaign)],
  };
}

export const CONTINUE = "continue" as const;
export const SECOND_GAME = "second" as const;

export function underWayQuestion(session: Session, next: number, isElsewhere: boolean): Question {
  const { number, openedAt, channelId } = session;
  return {
    id: "under way",
    text: `**${sessionName(session)}** began ${timeAgo(openedAt)}${isElsewhere ? ` in <#${channelId}>` : ""} and is still open. Carry on with it?`,
    answers: [
      { value: CONTINUE, label: `Continue session ${number}` },
      { value: "next", label: `End it and start session ${next}`, tone: isElsewhere ? undefined : "main" },
      ...(isElsewhere ? [{ value: SECOND_GAME, label: "Start a second game here" }] : []),
    ],
  };
}

export function whoPlaysQuestion(theirs: Character[]): Question {
  return {
    id: "who plays",
    text: "Who are you playing in this game?",
    ...buttonsOrMenu("Pick a character", characterChoices(theirs)),
  };
}

export function alreadyInMessage({ name }: Character): Message {
  return { private: true, text: `You're already in, as ${plain(name)}. Have fun!` };
}

/** What becomes of a balance, or nothing if there is none. */
export function unspentText(currency: Currency, unspent: Partial<Unspent>, gap?: number | null): string {
  const { kept = 0, lapsed = 0, converted = 0, percent = 0, cp = null } = unspent;
  const sum = gap ? ` × ${percent / converted}% of ${gap}` : "";
  return [
    converted > 0 &&
      `${amountText(currency, converted)}${sum} → **${cp === null ? `${percent}% of the level gap` : `+${cpText(cp)}`}**`,
    kept > 0 && `keeps ${amountText(currency, kept)}`,
    lapsed > 0 && `${amountText(currency, lapsed)} ${lapsed === 1 ? "lapses" : "lapse"}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** What becomes of what one character holds of the table's own currencies. */
export function othersText(own: readonly Currency[], others: OwnSettlement[], character: number): string {
  return dotted(
    ...others.map((other) => {
      const currency = other.character === character && currencyOf(own, other.ruleset);
      return currency && unspentText(currency, other);
    }),
  );
}

export function poolSettlementLines(own: readonly Currency[], others: OwnSettlement[]): string[] {
  return others.flatMap((other) => {
    const currency = other.character === POOL && currencyOf(own, other.ruleset);
    return currency ? `**${poolName(currency)}**: ${unspentText(currency, other)}` : [];
  });
}

function settlementLines({ campaign, party, others }: Ending, warn: boolean): string[] {
  const { points } = rulesOf(campaign);
  const labelOf = labeller(party.map(({ character }) => character));
  const characters = party.map(({ character, settlement, gap }) => {
    const warning = warn && converts(points) && settlement.converted > 0 && gap === null ? " ⚠️" : "";
    const held = dotted(
      points && unspentText(points, settlement, gap),
      othersText(campaign.currencies, others, character.number),
      newLevelText(settlement.level),
    );
    return `${bold(labelOf(character))}: ${held || (points ? `no ${points.unit[1]}` : "nothing left")}${warning}`;
  });
  return [...characters, ...poolSettlementLines(campaign.currencies, others)];
}

export function endQuestion(ending: Ending): Question {
  const { session, party, starters } = ending;
  const gapless = party.some(({ settlement }) => settlement.cp === null && settlement.converted > 0);
  return {
    id: "end",
    text: lines(
      `End **${sessionName(session)}**?`,
      isBetweenGames(session) &&
        "⚠️ Nothing was played in it: no roll and no spend. To keep what everyone holds for the next game, cancel.",
      starters.length > 0 && small("An absent player's starting point lapses."),
      gapless &&
        small("⚠️ marks a missing level gap. Cancel and enter it with `/character edit`, or I'll record a percentage."),
    ),
    list: settlementLines(ending, true),
    menu: { placeholder: "Mark anyone absent", choices: characterChoices(starters), picks: "marks" },
    answers: [CONFIRM],
  };
}

export function leaveQuestion({ session }: Ending, { name }: Character): Question {
  return {
    id: "leave",
    text: `${bold(name)} is playing in **${sessionName(session)}**, in <#${session.channelId}>. Leave that game?`,
    answers: [CONFIRM],
  };
}

export function leaveMessage(ending: Ending, { name }: Character, withBalances: boolean): Message {
  return {
    text: lines(
      `👋 ${bold(name)} leaves ${sessionName(ending.session)}`,
      ...(withBalances ? settlementLines(ending, false) : []),
    ),
  };
}

export function endedMessage(session: Session): Message {
  return { text: lines(`🏁 **${sessionName(session)}** is a wrap`, small("`/session recap` tells its story.")) };
}

export const REMINDERS_OFF: Message = {
  text: lines("🌙 No more reminders to end a session.", small("`/campaign rules` turns them back on.")),
};
