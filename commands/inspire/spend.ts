import { type Command, type Context, command, type Press, say } from "../../src/bot/command.ts";
import type { Reply } from "../../src/bot/reply.ts";
import { refusal } from "../../src/core/refusal.ts";
import { goesWithRoll, type Offer, offersNamed } from "../../src/game/bonuses.ts";
import { playedBy } from "../../src/game/characters.ts";
import { hasDice, noteMessage, openRoll, spenderOn } from "../../src/game/open-rolls.ts";
import { type PointsPayer, payPoints, pointsPayer } from "../../src/game/payment.ts";
import { roll, withOptions } from "../../src/game/rolls.ts";
import { countAsReroll, mayBeSameTurn, requireRoomForReroll } from "../../src/game/spends.ts";
import { requirePoints, type Table, tableHere } from "../../src/game/table.ts";
import type { AfterBonus, AnytimeBonus, BeforeBonus, Bonus } from "../../src/rules/points.ts";
import { rerollAfter } from "../../src/rules/roll.ts";
import { rollMessages } from "../../src/views/roll.ts";
import { offTableMessage, ownDiceQuestion, sameTurnQuestion } from "../../src/views/spends.ts";
import { diceOption, readDice, wantsSecrecy } from "../common/dice.ts";
import { checkedIfStale, latestFor, rollMeant } from "../common/latest-roll.ts";
import { ACTING_CHARACTER, LABEL_ROOM } from "../common/options.ts";
import { sightOf, spendRerollOn, suggestOffers } from "../common/spending.ts";
import { spendFavorOnLatest } from "../favor/spend.ts";

function announce(payer: PointsPayer, bonus: Bonus): Reply {
  payPoints(payer, bonus, {});
  return say(offTableMessage(payer, bonus));
}

function takeAnytime(context: Context, payer: PointsPayer, bonus: AnytimeBonus): Reply {
  const question = sameTurnQuestion(payer, bonus);
  if (mayBeSameTurn(payer, bonus) || context.hasAsked(question)) context.ask(question);
  return announce(payer, bonus);
}

function takeForOwnDice(context: Context, payer: PointsPayer, bonus: BeforeBonus): Reply {
  context.ask(ownDiceQuestion(payer, bonus));
  return announce(payer, bonus);
}

function rerollLatest(context: Context, table: Table, bonus: AfterBonus, name: string | undefined): Reply {
  const spend = rerollAfter(bonus);
  const [character, latest] = latestFor(table, name, spend);
  const payer = pointsPayer(table, character);
  const meant = rollMeant(context, latest, spend, ownDiceQuestion(payer, bonus));
  return meant ? spendRerollOn(context, payer, bonus, meant) : announce(payer, bonus);
}

/** The dice just rolled here are redone. Any others were first rolled elsewhere. */
function rerollDice(context: Context, table: Table, bonus: AfterBonus, name: string | undefined, dice: string): Reply {
  const spend = rerollAfter(bonus);
  const [character, latest] = latestFor(table, name, spend);
  const reading = withOptions(readDice(context, character, dice), {});
  if (reading.favor) throw refusal`One spend at a time. Take the ${bonus.name} first, then tap Spend Favor.`;
  const meant = latest && hasDice(latest, reading) ? checkedIfStale(context, latest, spend) : undefined;
  if (meant) return spendRerollOn(context, pointsPayer(table, character), bonus, meant);
  const payer = pointsPayer(table, playedBy(table, name));
  const made = roll(context, table, { reading, roller: payer.character, secret: wantsSecrecy(context, dice, reading) });
  countAsReroll(payer, bonus, made);
  return say(...rollMessages(sightOf(table, made)));
}

function rollWith(context: Context, table: Table, offers: Offer[], name: string | undefined, dice: string): Reply {
  const roller = playedBy(table, name);
  const reading = withOptions(readDice(context, roller, dice), {});
  const made = roll(context, table, { reading, roller, offers, secret: wantsSecrecy(context, dice, reading) });
  return say(...rollMessages(sightOf(table, made)));
}

const rerollButton: Press = (context, [rollId = "", bonusId]) => {
  const [table, pressed] = openRoll(context, rollId);
  const spender = spenderOn(table, pressed);
  const bonus = requirePoints(table).bonuses.find(({ id }) => id === bonusId);
  if (bonus?.when !== "after")
    throw refusal`The rules have changed since that roll. \`/inspire spend\` shows what you can do now.`;
  requireRoomForReroll(pressed, bonus);
  noteMessage(context, pressed, context.messageId);
  return spendRerollOn(context, pointsPayer(table, spender), bonus, pressed);
};

export const inspireSpend: Command = command({
  name: "inspire spend",
  description: "Spend on a bonus",
  featured: ({ points }) => points !== undefined,
  options: {
    bonus: {
      type: "text",
      description: "What to spend it on",
      required: true,
      max: LABEL_ROOM,
      suggest: suggestOffers(() => true),
    },
    dice: { ...diceOption("The dice to roll with it, like d20+5"), required: false },
    character: ACTING_CHARACTER,
  },
  run(context, { bonus, dice, character }) {
    const table = tableHere(context);
    const offers = offersNamed(table, bonus);
    const [offer] = offers;
    if (dice !== undefined && offers.every(goesWithRoll)) {
      return rollWith(context, table, offers, character, dice);
    }
    if (!offer || offers.length > 1) throw refusal`Those are spent one at a time. Pick the first, then ask again.`;
    if (offer.when === "favor") return spendFavorOnLatest(context, table, character);
    if (offer.when === "after") {
      return dice === undefined
        ? rerollLatest(context, table, offer, character)
        : rerollDice(context, table, offer, character, dice);
    }
    if (dice !== undefined) throw refusal`${offer.name} needs no dice. Take it without them, then \`/roll\`.`;
    const payer = pointsPayer(table, playedBy(table, character));
    return offer.when === "before" ? takeForOwnDice(context, payer, offer) : takeAnytime(context, payer, offer);
  },
  buttons: { bonus: rerollButton },
});
