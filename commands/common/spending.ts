import { type Context, type Suggest, say, turnInto } from "../../src/bot/command.ts";
import type { Redraw, Reply } from "../../src/bot/reply.ts";
import type { Message } from "../../src/core/message.ts";
import { listDice } from "../../src/dice/index.ts";
import { type Offer, offersOf } from "../../src/game/bonuses.ts";
import { holderOf, partsOpenTo, splitOff } from "../../src/game/open-rolls.ts";
import type { FavorPayer, PointsPayer } from "../../src/game/payment.ts";
import { addFavor, requireRoomForReroll, reroll } from "../../src/game/spends.ts";
import { rulesOf, type Table, tableHere } from "../../src/game/table.ts";
import type { AfterBonus } from "../../src/rules/points.ts";
import { type Afterthought, FAVOR_AFTER, isRepeat, rerollAfter, rolledOf } from "../../src/rules/roll.ts";
import type { Roll } from "../../src/store/rolls.ts";
import { type RollSight, rollMessage, rollText } from "../../src/views/roll.ts";
import { type Effect, favorLine, rerollLine, whichDieQuestion, whichRollQuestion } from "../../src/views/spends.ts";
import { matchingTyped } from "./options.ts";

export function sightOf(table: Table, roll: Roll): RollSight {
  return { roll, rules: rulesOf(table.campaign), holder: holderOf(table, roll) };
}

export function redrawOf(sight: RollSight): Redraw {
  return { message: rollMessage(sight), channelId: sight.roll.channelId, messageId: sight.roll.messageId ?? undefined };
}

/** Of a repeat, the one roll that the player picks. */
function oneRollOf(context: Context, roll: Roll, spend: Afterthought): Roll {
  if (!isRepeat(roll.state) || spend.bar(roll.state)) return roll;
  const [picked] = context.ask(whichRollQuestion(partsOpenTo(context, roll, spend), spend.name));
  return splitOff(context, roll, Number(picked));
}

/** Brings the roll's message up to date, and tells the table. */
function tell(context: Context, asked: Roll, effect: Omit<Effect, "brief">, line: (effect: Effect) => Message): Reply {
  const { sight } = effect;
  const { roll } = sight;
  const justSplit = roll !== asked && !(roll.state.favor && roll.state.reroll);
  const pressed = roll === asked && context.messageId !== undefined;
  const told = line({ ...effect, brief: pressed });
  if (justSplit) return say(rollMessage(sight), ...(roll.secret ? [told] : []));
  if (pressed) return turnInto(rollMessage(sight), told);
  const total = roll.secret ? [{ private: true, text: rollText(sight) }] : [];
  return { messages: [...total, told], redraws: [redrawOf(sight)] };
}

export function spendFavorOn(context: Context, payer: FavorPayer, asked: Roll): Reply {
  const roll = oneRollOf(context, asked, FAVOR_AFTER);
  const before = addFavor(payer, roll);
  return tell(context, asked, { sight: sightOf(payer.table, roll), before }, (effect) => favorLine(payer, effect));
}

function dieToReroll(context: Context, roll: Roll): number | undefined {
  const dice = listDice(roll.state.dice, rolledOf(roll.state));
  return dice.length > 1 ? Number(context.ask(whichDieQuestion(roll, dice))[0]) : undefined;
}

export function spendRerollOn(context: Context, payer: PointsPayer, bonus: AfterBonus, asked: Roll): Reply {
  const roll = oneRollOf(context, asked, rerollAfter(bonus));
  requireRoomForReroll(roll, bonus);
  const before = reroll(payer, bonus, roll, bonus.scope === "die" ? dieToReroll(context, roll) : undefined);
  return tell(context, asked, { sight: sightOf(payer.table, roll), before }, (effect) =>
    rerollLine(payer, bonus, effect),
  );
}

export function suggestOffers(fits: (offer: Offer) => boolean): Suggest {
  return (scene, { typed }) => {
    const offers = offersOf(rulesOf(tableHere(scene).campaign)).filter(fits);
    return matchingTyped(
      offers.map(({ id, name, hint }) => ({ label: `${name}: ${hint}`, value: id })),
      typed,
    );
  };
}
