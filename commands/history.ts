import { type Command, command, say, turnInto } from "../src/bot/command.ts";
import type { Message } from "../src/core/message.ts";
import { type Search, searchHistory } from "../src/game/history.ts";
import { type Table, tableHere, tableOf } from "../src/game/table.ts";
import { historyMessage, PAGE_ENTRIES } from "../src/views/history.ts";
import { sessionOption } from "./common/options.ts";

function pageOf(table: Table, search: Search): Message {
  return historyMessage(table.campaign.id, searchHistory(table, PAGE_ENTRIES + 1, search), search);
}

export const history: Command = command({
  name: "history",
  description: "See who did what, when and why",
  reads: true,
  options: { player: { type: "user", description: "Only this player" }, session: sessionOption("Only this session") },
  run: (context, { player, session }) => say(pageOf(tableHere(context), { userId: player?.id, session })),
  buttons: {
    history(context, [campaignId = "", userId, session, before]) {
      const search = {
        userId: userId || undefined,
        session: Number(session) || undefined,
        before: Number(before) || undefined,
      };
      return turnInto(pageOf(tableOf(context, campaignId), search));
    },
  },
});
