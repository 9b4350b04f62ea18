import { type Command, type Context, command, say, turnInto } from "../src/bot/command.ts";
import { LIMITS } from "../src/core/limits.ts";
import type { Message } from "../src/core/message.ts";
import { refusal } from "../src/core/refusal.ts";
import { requireGm } from "../src/game/gms.ts";
import { recapOf, sessionNumbered } from "../src/game/recap.ts";
import { endSession, planEnd } from "../src/game/session-end.ts";
import { openSession, sessionUnderWay, startSession } from "../src/game/sessions.ts";
import { rulesOf, type Table, tableHere, tableOf } from "../src/game/table.ts";
import { recapMessage } from "../src/views/recap.ts";
import { CONTINUE, endQuestion, startMessage, underWayQuestion } from "../src/views/sessions.ts";
import { gmTable } from "./common/first-use.ts";
import { sessionOption } from "./common/options.ts";

/** Gives the recap. */
function end(context: Context, table: Table): Message {
  const ending = planEnd(table, context.marks.map(Number));
  const { points } = rulesOf(table.campaign);
  if (points) context.ask(endQuestion(ending, points));
  return recapMessage(recapOf(table, endSession(table, ending)), 0, false);
}

export const sessionStart: Command = command({
  name: "session start",
  description: "Begin a game night",
  gm: true,
  featured: () => true,
  options: { title: { type: "text", description: "A name for the session", max: LIMITS.title } },
  run(context, { title }) {
    const table = gmTable(context);
    requireGm(table, "start a session");
    const underWay = sessionUnderWay(table);
    const continued = underWay !== undefined && context.ask(underWayQuestion(underWay))[0] === CONTINUE;
    const recap = underWay && !continued ? [end(context, table)] : [];
    return say(...recap, startMessage(table, startSession(table, title), continued));
  },
});

export const sessionEnd: Command = command({
  name: "session end",
  description: "Close the game night and post its recap",
  gm: true,
  featured: () => true,
  options: {},
  run: (context) => say(end(context, tableHere(context))),
  buttons: {
    end(context, [campaignId = "", number]) {
      const table = tableOf(context, campaignId);
      if (openSession(table)?.number !== Number(number))
        throw refusal`That session has already ended. \`/session recap\` shows it.`;
      return say(end(context, table));
    },
  },
});

export const sessionRecap: Command = command({
  name: "session recap",
  description: "Post a session's recap again",
  reads: true,
  options: { number: sessionOption("Which session, if not the last") },
  run(context, { number }) {
    const table = tableHere(context);
    return say(recapMessage(recapOf(table, sessionNumbered(table, number)), 0, false));
  },
  buttons: {
    recap(context, [campaignId = "", number, page, how]) {
      const table = tableOf(context, campaignId);
      const message = recapMessage(recapOf(table, sessionNumbered(table, Number(number))), Number(page), true);
      return how === "turn" ? turnInto(message) : say(message);
    },
  },
});
