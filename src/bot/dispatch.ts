import { toPng } from "../core/chart.ts";
import { readKey } from "../core/keys.ts";
import { CHOICE_ROOM, MENU_ROOM } from "../core/message.ts";
import { Refusal } from "../core/refusal.ts";
import { clip } from "../core/words.ts";
import { type Random, secureRandom } from "../dice/index.ts";
import { seat } from "../game/table.ts";
import type { BoardId } from "../store/boards.ts";
import type { Store } from "../store/store.ts";
import { boardMessage } from "../views/party.ts";
import type { Bot } from "./bot.ts";
import type { Command } from "./command.ts";
import { linked, withLinks } from "./links.ts";
import { failed } from "./outcomes.ts";
import type { Call, Origin } from "./request.ts";
import { Runner } from "./runner.ts";

export interface BotParts {
  store: Store;
  commands: readonly Command[];
  groups: Bot["groups"];
  random?: Random;
  clock?: () => number;
}

function nameOf(call: Call): string {
  return call.kind === "command" ? call.name : `${readKey(call.key)?.name ?? "unknown"} button`;
}

/** A board is drawn for nobody in particular. */
function onlooker({ serverId }: BoardId): Origin {
  const actor = { id: "", name: "", bot: true, roles: [], managesServer: false };
  return { id: "", actor, place: { serverId, serverName: "", channelId: "" } };
}

export function createBot({ store, commands, groups, random = secureRandom, clock = Date.now }: BotParts): Bot {
  const turns = new Runner({ store, commands, random, clock });
  const links = new Map<string, string>();
  return {
    commands,
    groups,

    async handle(request) {
      const outcome = await turns.take(request).catch(failed);
      return withLinks({ name: nameOf(request.call), ...outcome }, links);
    },

    suggest(typing) {
      const suggest = turns.commandNamed(typing.name)?.options[typing.focused]?.suggest;
      try {
        return (suggest?.(turns.interactionOf(typing), typing) ?? [])
          .filter(({ value }) => String(value).length <= CHOICE_ROOM)
          .slice(0, MENU_ROOM)
          .map(({ label, value }) => ({ label: clip(label, CHOICE_ROOM), value }));
      } catch (error) {
        // Sending the command gives the reason.
        if (error instanceof Refusal) return [];
        throw error;
      }
    },

    drawBoard(id) {
      const campaign = store.campaigns.get(id.serverId, id.campaignId);
      if (!campaign) return undefined;
      const { boardChannelId: channelId, boardMessageId: messageId, lastEntry } = campaign;
      const message = linked(boardMessage(seat(turns.interactionOf(onlooker(id)), campaign)), links);
      return { message, entry: lastEntry, posting: channelId && messageId ? { channelId, messageId } : undefined };
    },

    draw: ({ svg }) => toPng(svg),
    notePosted: async () => {},
    resume: async () => {},
    close: async () => {},
    linkCommands(ids) {
      for (const { name } of commands) {
        const id = ids.get(name.split(" ")[0] ?? "");
        if (id) links.set(name, id);
      }
    },
  };
}
