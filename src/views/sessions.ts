import type { Message } from "../core/message.ts";
import { bold, lines, shortList, small, timeAgo } from "../core/text.ts";
import { labeller } from "../game/naming.ts";
import { present } from "../game/party.ts";
import type { Ending } from "../game/session-end.ts";
import { rulesOf, type Table } from "../game/table.ts";
import { converts, countOf, type PointsSystem, type Unspent } from "../rules/points.ts";
import type { Session } from "../store/sessions.ts";
import { cpText } from "./holdings.ts";
import { joinButton, partyLines, sessionName } from "./party.ts";
import { CONFIRM, characterChoices, type Question } from "./question.ts";

export function startMessage(table: Table, session: Session, continued: boolean): Message {
  const { points } = rulesOf(table.campaign);
  const starting =
    points?.startingPoints && !continued ? ` Everyone starts with ${countOf(points, points.startingPoints)}.` : "";
  return {
    text: lines(
      `🎬 **${sessionName(session)}** ${continued ? "continues" : "begins"}`,
      shortList(partyLines(table, present(table))),
      small(`New here, or back from away? Tap below.${starting}`),
    ),
    buttons: [joinButton(table)],
  };
}

export const CONTINUE = "continue" as const;

export function underWayQuestion(session: Session): Question {
  const { number, openedAt } = session;
  return {
    id: "under way",
    text: `**${sessionName(session)}** began ${timeAgo(openedAt)} and is still open. Carry on with it?`,
    answers: [
      { value: CONTINUE, label: `Continue session ${number}` },
      { value: "next", label: `End it and start session ${number + 1}`, tone: "main" },
    ],
  };
}

/** What becomes of a character's points, or nothing if they hold none. */
export function unspentText(
  system: PointsSystem,
  { kept, lapsed, converted, percent, cp }: Unspent,
  gap?: number | null,
): string {
  const sum = gap ? ` × ${percent / converted}% of ${gap}` : "";
  return [
    converted > 0 &&
      `${countOf(system, converted)}${sum} → **${cp === null ? `${percent}% of the level gap` : `+${cpText(cp)}`}**`,
    kept > 0 && `keeps ${countOf(system, kept)}`,
    lapsed > 0 && `${countOf(system, lapsed)} ${lapsed === 1 ? "lapses" : "lapse"}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function endQuestion({ session, party, starters }: Ending, system: PointsSystem): Question {
  const labelOf = labeller(party.map(({ character }) => character));
  const gapless = party.some(({ unspent }) => unspent.cp === null && unspent.converted > 0);
  return {
    id: "end",
    text: lines(
      `End **${sessionName(session)}**?`,
      starters.length > 0 && small("An absent player's starting point lapses."),
      gapless &&
        small("⚠️ marks a missing level gap. Cancel and enter it with `/character edit`, or I'll record a percentage."),
    ),
    list: party.map(({ character, unspent }) => {
      const warning = converts(system) && unspent.converted > 0 && character.levelGap === null ? " ⚠️" : "";
      return `${bold(labelOf(character))}: ${unspentText(system, unspent, character.levelGap) || `no ${system.unit[1]}`}${warning}`;
    }),
    menu: {
      placeholder: "Mark anyone absent",
      choices: characterChoices(starters),
      picks: "marks",
    },
    answers: [CONFIRM],
  };
}
