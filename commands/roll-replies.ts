// Replies that post a roll, or that bring an earlier one up to date.
import { say, turnInto } from "../src/bot/command.ts";
import type { Redraw, Reply } from "../src/bot/reply.ts";
import type { Message } from "../src/core/message.ts";
import type { Table } from "../src/core/table.ts";
import { updateInitiative } from "../src/features/initiative/fights.ts";
import { maySee, shownRoll } from "../src/features/rolls/open-rolls.ts";
import { rollMessage, rollMessages, rollText } from "../src/features/rolls/roll-views.ts";
import { spentMessages } from "../src/features/rolls/spend-views.ts";
import type { Spent } from "../src/features/rolls/spending.ts";
import type { Roll } from "../src/store/rolls.ts";
import { checkRedraws, fightRedraws } from "./live.ts";

const MOST_REDRAWS = 8;

export function newRollReply(table: Table | undefined, roll: Roll): Reply {
  return say(...rollMessages(shownRoll(table, roll, true)));
}

function redrawOf(table: Table, roll: Roll): Redraw {
  return {
    message: rollMessage(shownRoll(table, roll)),
    channelId: roll.channelId,
    messageId: roll.messageId ?? undefined,
  };
}

/** Only the first few, since each is an edit and Discord limits those. The others' buttons give the reason when pressed. */
export function plainRedraws(table: Table, rolls: Roll[]): Redraw[] {
  return rolls
    .filter(({ state }) => !state.blind)
    .slice(0, MOST_REDRAWS)
    .map((roll) => redrawOf(table, roll));
}

/** `pressed` says that the button which was pressed is on the roll's own message. */
export function withRollRedrawn(table: Table, roll: Roll, messages: Message[], pressed = false): Reply {
  const { store, campaign } = table;
  const check = roll.state.check && store.checks.get(campaign.id, roll.state.check);
  if (check) return { messages, redraws: checkRedraws(table, check) };
  const fight = roll.state.fight && store.fights.get(campaign.id, roll.state.fight);
  if (fight) {
    updateInitiative(table, fight, roll);
    return { messages, redraws: fightRedraws(table, fight) };
  }
  return pressed
    ? turnInto(redrawOf(table, roll).message, ...messages)
    : { messages, redraws: plainRedraws(table, [roll]) };
}

export function spentReply(table: Table, spent: Spent & { isNew: boolean }, pressed: boolean): Reply {
  const { roll, isNew, applied } = spent;
  const shown = shownRoll(table, roll, true);
  const told = spentMessages(spent, shown, pressed || isNew);
  if (isNew) return say(rollMessage(shown), ...(roll.secret || applied.wasted ? told : []));
  const total = roll.secret && !pressed && maySee(table, roll) ? [{ private: true, text: rollText(shown) }] : [];
  return withRollRedrawn(table, roll, [...total, ...told], pressed);
}
