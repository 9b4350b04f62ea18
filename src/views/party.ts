import { keyOf } from "../core/keys.ts";
import type { Button, Message } from "../core/message.ts";
import { bold, dotted, lines, pageButtons, paginate, plain, shortList, small } from "../core/text.ts";
import { labeller } from "../game/naming.ts";
import { charactersOf, lineUp, present } from "../game/party.ts";
import { openSession } from "../game/sessions.ts";
import { rulesOf, type Table } from "../game/table.ts";
import { converts } from "../rules/points.ts";
import type { Character } from "../store/characters.ts";
import type { Entry } from "../store/ledger.ts";
import type { Session } from "../store/sessions.ts";
import { changeText } from "./entries.ts";
import { FAVOR_EMOJI, holdings, viaGm } from "./holdings.ts";

const NOBODY = "Nobody has a character yet. An award makes one, or `/character create`.";

export function sessionName({ number, title }: Session): string {
  return `Session ${number}${title ? `: ${plain(title)}` : ""}`;
}

/** `gaps` adds each level gap, where the rules use one. */
export function partyLines(table: Table, characters: Character[], gaps = false): string[] {
  const rules = rulesOf(table.campaign);
  const here = present(table);
  const labelOf = labeller(characters);
  return characters.map((character) => {
    const { status, levelGap } = character;
    const gap = gaps && converts(rules.points) && (levelGap === null ? "no level gap" : `gap ${levelGap}`);
    const aside = status === "active" ? !here.includes(character) && "*in reserve*" : `*${status}*`;
    return `${bold(labelOf(character))} ${dotted(holdings(rules, character), gap, aside)}`.trim();
  });
}

function heading(table: Table): string {
  const session = openSession(table);
  return `📜 ${dotted(bold(table.campaign.name), session ? sessionName(session) : "between sessions")}`;
}

export function partyMessage(table: Table, page: number): Message {
  const pages = paginate(partyLines(table, lineUp(table), true));
  const at = Math.min(page, pages.length - 1);
  return {
    private: true,
    text: lines(
      heading(table),
      lines(...(pages[at] ?? [])) || NOBODY,
      pages.length > 1 && small(`Page ${at + 1} of ${pages.length}`),
    ),
    buttons: pageButtons(at, pages.length, (to) => keyOf("party", table.campaign.id, to)),
  };
}

export function joinButton({ campaign }: Table): Button {
  return { key: keyOf("join", campaign.id), label: "I'm playing", emoji: "🙋" };
}

export function invitation(table: Table): Message {
  return {
    text: "🙋 Nobody is at the table yet. Tap below to join, and the GM can award you all.",
    buttons: [joinButton(table)],
  };
}

export function boardMessage(table: Table): Message {
  const { id } = table.campaign;
  const { favor, points } = rulesOf(table.campaign);
  const party = lineUp(table).filter(({ status }) => status !== "retired");
  const awards = [
    favor && { key: keyOf("award", id, "favor"), label: points ? "Award Favor" : "Award", emoji: FAVOR_EMOJI },
    points && {
      key: keyOf("award", id, "points"),
      label: favor ? `Award ${points.unit[1]}` : "Award",
      emoji: points.emoji,
    },
  ];
  return {
    text: lines(heading(table), shortList(partyLines(table, party), 1600) || NOBODY),
    buttons: [...awards.filter((button) => typeof button === "object"), joinButton(table)],
  };
}

export const BOARD_POSTED: Message = { private: true, text: "📌 The board is up, and I'll keep it current." };

export function characterMessage(table: Table, character: Character, deed: string): Message {
  const { name, playerName, userId, levelGap } = character;
  const needsGap = converts(rulesOf(table.campaign).points) && levelGap === null;
  const reserve = charactersOf(table, userId).filter(
    (other) => other !== character && other.status !== "retired" && other.steps + other.points > 0,
  );
  const kept = reserve
    .slice(0, 3)
    .map((other) => `${plain(other.name)} waits in reserve, with ${holdings(rulesOf(table.campaign), other)}`);
  return {
    text: lines(
      `🎭 ${bold(name)}${name === playerName ? "" : ` (${plain(playerName)})`} ${deed}`,
      holdings(rulesOf(table.campaign), character),
      ...kept.map(small),
      kept.length > 0 && small("`/character use` switches back, and `/character edit` renames."),
      userId !== table.actor.id && small(`By ${plain(table.actor.name)}`),
      needsGap && small("Enter your level gap with `/character edit`, and I'll work out your CP."),
    ),
  };
}

export function editMessage(character: Character, { changes }: Entry, gm: string | undefined): Message {
  return {
    text: `✏️ ${bold(character.name)}${viaGm(gm, "edited")}: ${dotted(...changes.map(changeText))}`,
  };
}
