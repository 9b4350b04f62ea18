import { type Command, command, say } from "../src/bot/command.ts";
import { rollerOf, withOptions } from "../src/game/rolls.ts";
import { findTable, rulesOf } from "../src/game/table.ts";
import { forecast } from "../src/rules/chances.ts";
import { FAVOR_ONLY } from "../src/rules/rules.ts";
import { oddsMessage } from "../src/views/odds.ts";
import { diceOption, readDice } from "./common/dice.ts";
import { targetOption } from "./common/options.ts";

export const odds: Command = command({
  name: "odds",
  anywhere: true,
  description: "See your exact chances",
  featured: () => true,
  options: { dice: diceOption("Like d20+5, or a saved roll's name"), dc: targetOption("The total to meet") },
  run(context, { dice, dc }) {
    const table = findTable(context);
    const rules = table ? rulesOf(table.campaign) : FAVOR_ONLY;
    const reading = withOptions(readDice(context, table && rollerOf(table, undefined), dice), { dc });
    return context.later(({ read }) => read(() => say(oddsMessage(reading, forecast(reading, rules)))));
  },
});
