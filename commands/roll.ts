import { type Command, command, say } from "../src/bot/command.ts";
import { LIMITS } from "../src/core/limits.ts";
import { goesWithRoll, offersNamed } from "../src/game/bonuses.ts";
import { isOpen, isOwnRoll, secretRoll } from "../src/game/open-rolls.ts";
import { roll, rollerOf, withOptions } from "../src/game/rolls.ts";
import { findTable, rulesOf, tableHere } from "../src/game/table.ts";
import { wishedBonus } from "../src/game/wishes.ts";
import { wishedBonusQuestion } from "../src/views/dice.ts";
import { CONFIRM } from "../src/views/question.ts";
import { rollMessage, rollMessages, rollText } from "../src/views/roll.ts";
import { diceOption, readDice, wantsSecrecy } from "./common/dice.ts";
import { ACTING_CHARACTER, LABEL_ROOM, targetOption } from "./common/options.ts";
import { sightOf, suggestOffers } from "./common/spending.ts";

export const rollCommand: Command = command({
  name: "roll",
  anywhere: true,
  description: "Roll dice, like d20+5 adv",
  featured: () => true,
  options: {
    dice: diceOption("Like d20+5, 4d6kh3, or a saved roll's name"),
    label: { type: "text", description: "What it's for", max: LIMITS.label },
    spend: {
      type: "text",
      description: "Favor or a bonus to spend on it",
      max: LABEL_ROOM,
      suggest: suggestOffers(goesWithRoll),
    },
    dc: targetOption("The total to meet"),
    secret: { type: "boolean", description: "Only you and the GMs see the result" },
    character: ACTING_CHARACTER,
  },
  run(context, { dice, label, spend, dc, secret, character }) {
    const table = (spend ?? character) === undefined ? findTable(context) : tableHere(context);
    const roller = table && rollerOf(table, character);
    const typed = readDice(context, roller, dice);
    const rules = table && rulesOf(table.campaign);
    const offers = table && spend !== undefined ? offersNamed(table, spend) : [];
    const wished = rules && spend === undefined ? wishedBonus(typed, rules) : undefined;
    if (wished && context.ask(wishedBonusQuestion(wished))[0] === CONFIRM.value) offers.push(wished);
    const hidden = secret ?? wantsSecrecy(context, dice, typed);
    const made = roll(context, table, { reading: withOptions(typed, { label, dc }), secret: hidden, roller, offers });
    // A spend may have made the roller's first character.
    const holder = made.character === null ? undefined : table?.cast.get(made.character);
    return say(...rollMessages({ roll: made, rules, holder }));
  },
  buttons: {
    view(context, [rollId = ""]) {
      const [table, secret] = secretRoll(context, rollId);
      const sight = sightOf(table, secret);
      // Discord forgets private messages, so this is the roller's way back to their buttons.
      const playable = isOwnRoll(table, secret) && isOpen(table, secret);
      return say({ ...(playable ? rollMessage(sight) : { text: rollText(sight) }), private: true });
    },
  },
});
