import { type Command, type Context, command, say, turnInto } from "../src/bot/command.ts";
import type { Reply } from "../src/bot/reply.ts";
import { LIMITS } from "../src/core/limits.ts";
import type { Message } from "../src/core/message.ts";
import { present } from "../src/core/party.ts";
import { playedBy } from "../src/core/players.ts";
import { refusal } from "../src/core/refusal.ts";
import { playsByChannel, type Table, tableHere, tableOf, useSession } from "../src/core/table.ts";
import { gmTable } from "../src/features/campaigns/campaigns.ts";
import { arrivalOf } from "../src/features/characters/characters.ts";
import { arrivalMessage } from "../src/features/characters/views.ts";
import { partyOf } from "../src/features/party/party.ts";
import { sessionNumbered } from "../src/features/recaps/recap.ts";
import { recapJob } from "../src/features/recaps/views.ts";
import {
  endSession,
  planEnd,
  planLeave,
  recordSettlement,
  requireOpenSession,
} from "../src/features/sessions/ending.ts";
import {
  join,
  sessionUnderWay,
  setReminders,
  startSecondGame,
  startSession,
} from "../src/features/sessions/starting.ts";
import {
  alreadyInMessage,
  CONTINUE,
  endedMessage,
  endQuestion,
  leaveMessage,
  REMINDERS_OFF,
  SECOND_GAME,
  startMessage,
  underWayQuestion,
} from "../src/features/sessions/views.ts";
import { dependsOnSessions, rulesOf } from "../src/rules/rules.ts";
import type { Session } from "../src/store/sessions.ts";
import { ACTING_CHARACTER, sessionOption } from "./options.ts";

function end(context: Context, table: Table): Session {
  const ending = planEnd(table, context.marks.map(Number));
  if (dependsOnSessions(rulesOf(table.campaign))) context.ask(endQuestion(ending));
  return endSession(table, ending);
}

/** The end is saved already, so the table hears of it even if the recap cannot be made. */
function withRecap(context: Context, ended: Session, ...after: Message[]): Reply {
  const wanted = { campaignId: ended.campaignId, session: ended.number, page: 0, isPrivate: false };
  return context.later(
    async (steps) => say(await steps.run(recapJob, wanted).catch(() => endedMessage(ended)), ...after),
    {
      isPublic: true,
      promised: true,
    },
  );
}

export const sessionStart: Command = command({
  name: "session start",
  description: "Begin a game night",
  gm: "start a session",
  featured: () => true,
  options: { title: { type: "text", description: "A name for the session", max: LIMITS.title } },
  run(context, { title }) {
    const table = gmTable(context);
    const underWay = sessionUnderWay(table);
    const isElsewhere = underWay?.channelId !== context.place.channelId;
    const [answer] = underWay
      ? context.ask(underWayQuestion(underWay, table.campaign.lastSession + 1, isElsewhere))
      : [];
    const ended = answer === "next" ? end(context, table) : undefined;
    const session = answer === SECOND_GAME ? startSecondGame(table, title) : startSession(table, title);
    const message = startMessage(partyOf(table, present(table)), session, answer === CONTINUE);
    return ended ? withRecap(context, ended, message) : say(message);
  },
});

export const sessionEnd: Command = command({
  name: "session end",
  description: "Close the game night and post its recap",
  gm: "end a session",
  featured: () => true,
  options: {},
  run: (context) => withRecap(context, end(context, tableHere(context))),
  buttons: {
    end: {
      gm: "end a session",
      press(context, table, [number]) {
        const session = table.store.sessions.get(table.campaign.id, Number(number));
        if (session?.endedAt !== null) throw refusal`That session has already ended. \`/session recap\` shows it.`;
        useSession(table, session);
        return withRecap(context, end(context, table));
      },
    },
    reminders: {
      gm: "turn reminders off",
      press(_, table) {
        setReminders(table, false);
        return turnInto(REMINDERS_OFF);
      },
    },
  },
});

function joinReply(context: Context, table: Table, name?: string): Reply {
  const { character, isNews } = join(context, table, name);
  return say(isNews ? arrivalMessage(arrivalOf(table, character), "is playing") : alreadyInMessage(character));
}

export const sessionJoin: Command = command({
  name: "session join",
  description: "Join the game in this channel",
  options: { character: ACTING_CHARACTER },
  run(context, { character }) {
    const table = tableHere(context);
    if (playsByChannel(table)) requireOpenSession(table);
    return joinReply(context, table, character);
  },
  buttons: { join: (context, [campaignId = ""]) => joinReply(context, tableOf(context, campaignId)) },
});

export const sessionLeave: Command = command({
  name: "session leave",
  description: "Step out of the game in this channel",
  options: { character: ACTING_CHARACTER },
  run(context, { character: name }) {
    const table = tableHere(context);
    const character = playedBy(table, name);
    const leaving = planLeave(table, character);
    recordSettlement(table, "leave", leaving);
    return say(leaveMessage(leaving, character, dependsOnSessions(rulesOf(table.campaign))));
  },
});

function recapReply(
  context: Context,
  table: Table,
  number: number | undefined,
  page: number,
  isPrivate: boolean,
  answer = say,
): Reply {
  const wanted = { campaignId: table.campaign.id, session: sessionNumbered(table, number).number, page, isPrivate };
  return context.later(async (steps) => answer(await steps.run(recapJob, wanted)), { isPublic: !isPrivate });
}

export const sessionRecap: Command = command({
  name: "session recap",
  description: "Post a session's recap again",
  reads: true,
  jobs: [recapJob],
  options: { number: sessionOption("Which session, if not the last") },
  run: (context, { number }) => recapReply(context, tableHere(context), number, 0, false),
  buttons: {
    recap(context, [campaignId = "", number, page, how]) {
      const reply = recapReply(
        context,
        tableOf(context, campaignId),
        Number(number),
        Number(page),
        true,
        how === "turn" ? (turnInto as typeof say) : say,
      );
      return { ...reply, laterUpdates: how === "turn" };
    },
  },
});
