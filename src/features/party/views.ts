import { holdings, poolLines } from "../../core/holdings.ts";
import { keyOf } from "../../core/keys.ts";
import type { Button, Message } from "../../core/message.ts";
import { bold, counted, dotted, lines, pageButtons, paginate, plain, shortList, small } from "../../core/text.ts";
import { converts } from "../../rules/currency.ts";
import { gapOf } from "../../rules/levels.ts";
import { rulesOf } from "../../rules/rules.ts";
import type { Campaign } from "../../store/campaigns.ts";
import type { Session } from "../../store/sessions.ts";
import { keyPartOf } from "../currencies/choosing.ts";
import type { Party, PartyRow } from "./party.ts";

const NOBODY = "Nobody has a character yet. An award makes one, or `/character create`.";
/** No page holds more lines than this, so a large party is listed a part at a time. */
const PAGE_ROWS = 60;

export function sessionName({ number, title }: Pick<Session, "number" | "title">): string {
  return `Session ${number}${title ? `: ${plain(title)}` : ""}`;
}

function rowLine({ campaign, games }: Party, { character, label, inReserve }: PartyRow, withGap: boolean): string {
  const levelGap = gapOf(campaign.levels, character);
  const gap = withGap && converts(rulesOf(campaign).points) && (levelGap === null ? "no level gap" : `gap ${levelGap}`);
  const status = character.status === "active" ? inReserve && "*in reserve*" : `*${character.status}*`;
  const game = games?.find(({ number }) => number === character.session);
  return `${bold(label)} ${dotted(holdings(campaign, character), gap, status, game && `session ${game.number} in <#${game.channelId}>`)}`.trim();
}

/** The pools, then as many characters as fit. */
export function partyList(party: Party, room?: number): string {
  const rows = party.rows.map((row, index) => (index < PAGE_ROWS ? rowLine(party, row, false) : "…"));
  return shortList([...poolLines(party.campaign, party.pools), ...rows], room);
}

function heading({ campaign, session, games = [] }: Party): string {
  const state =
    games.length > 0 ? `${counted(games.length, "game")} open` : session ? sessionName(session) : "between sessions";
  return `📜 ${dotted(bold(campaign.name), state)}`;
}

export function partyMessage(party: Party, page: number): Message {
  const pages = paginate([
    ...poolLines(party.campaign, party.pools),
    ...party.rows.map((row) => rowLine(party, row, true)),
  ]);
  const at = Math.min(page, pages.length - 1);
  const empty =
    party.campaign.sessionMode === "by-channel" && party.session
      ? "Nobody has joined this game yet. Use `/session join`."
      : NOBODY;
  return {
    private: true,
    text: lines(
      heading(party),
      ...(pages[at] ?? []),
      party.rows.length === 0 && empty,
      pages.length > 1 && small(`Page ${at + 1} of ${pages.length}`),
    ),
    buttons: pageButtons(at, pages.length, (to) => keyOf("party", party.campaign.id, to)),
  };
}

export function joinButton({ id }: Campaign): Button {
  return { key: keyOf("join", id), label: "I'm playing", emoji: "🙋" };
}

export function invitation(campaign: Campaign): Message {
  return {
    text: "🙋 Nobody is at the table yet. Tap below to join, and the GM can award you all.",
    buttons: [joinButton(campaign)],
  };
}

export function boardMessage(party: Party): Message {
  const { campaign } = party;
  const { currencies } = rulesOf(campaign);
  const awards = currencies.map((currency) => ({
    key: keyOf("award", campaign.id, keyPartOf(currency)),
    label: currencies.length > 1 ? `Award ${currency.unit[1]}` : "Award",
    emoji: currency.emoji,
  }));
  return {
    text: lines(heading(party), partyList(party, 1600), party.rows.length === 0 && NOBODY),
    buttons: [...awards, joinButton(campaign)],
  };
}

export const BOARD_POSTED: Message = { private: true, text: "📌 The board is up, and I'll keep it current." };
