// Keeps the message of a check or a fight current.
import type { Redraw } from "../src/bot/reply.ts";
import type { Message } from "../src/core/message.ts";
import type { Table } from "../src/core/table.ts";
import { checkKey, checkMessages } from "../src/features/checks/check-views.ts";
import { checkShownTo } from "../src/features/checks/shown.ts";
import { shownFight } from "../src/features/initiative/shown.ts";
import { fightKey, fightMessages } from "../src/features/initiative/views.ts";
import type { Check, Fight } from "../src/store/encounters.ts";

/** A page that was needed once stays in the channel, so it is blanked when the lines fit without it again. */
function redrawsOf({ store, campaign }: Table, key: string, channelId: string, pages: Message[]): Redraw[] {
  const redraws: Redraw[] = [];
  for (let page = 0; ; page++) {
    const messageId = store.liveMessages.get(campaign.serverId, `${key} ${page}`)?.messageId;
    const message = pages[page];
    if (!message && !messageId) return redraws;
    redraws.push({
      message: { ...(message ?? { text: "-# See above." }), key: `${key} ${page}`, live: message !== undefined },
      channelId,
      messageId,
    });
  }
}

export function checkRedraws(table: Table, check: Check): Redraw[] {
  return redrawsOf(table, checkKey(check), check.channelId, checkMessages(checkShownTo("table", table, check)));
}

export function fightRedraws(table: Table, fight: Fight): Redraw[] {
  return redrawsOf(table, fightKey(fight), fight.channelId, fightMessages(shownFight(table, fight)));
}
