import type { Context, RequiredOption, Suggest } from "../../src/bot/command.ts";
import type { Suggestion } from "../../src/bot/reply.ts";
import { tidy } from "../../src/core/words.ts";
import { DICE_LIMITS, DiceError, type Reading, readRoll } from "../../src/dice/index.ts";
import { macroLabel, macrosOf, readWithMacros } from "../../src/game/macros.ts";
import { recentDice } from "../../src/game/open-rolls.ts";
import { rollerOf } from "../../src/game/rolls.ts";
import { findTable } from "../../src/game/table.ts";
import { wishesSecrecy } from "../../src/game/wishes.ts";
import type { Character } from "../../src/store/characters.ts";
import type { Macro } from "../../src/store/macros.ts";
import { readingLabel, SECRECY_QUESTION, whichReadingQuestion } from "../../src/views/dice.ts";
import { CONFIRM } from "../../src/views/question.ts";
import { matchingTyped, typedText } from "./options.ts";

/** Parts a suggestion's dice from its note, since Discord sometimes sends the whole label. */
const NOTE = " ⇒";

function withoutNote(text: string): string {
  return text.split(NOTE)[0] ?? text;
}

/** Reads dice or a saved roll's name, and asks when they could mean several things. */
export function readDice(context: Context, roller: Character | undefined, text: string): Reading {
  return readWithMacros(macrosOf(context, roller), withoutNote(text), (dice) => {
    try {
      return readRoll(dice);
    } catch (error) {
      if (!(error instanceof DiceError) || error.kind !== "ambiguous") throw error;
      const [picked] = context.ask(whichReadingQuestion(error));
      return readRoll(error.readings[Number(picked)]?.text ?? dice);
    }
  });
}

export function wantsSecrecy(context: Context, typed: string, reading: Reading): boolean {
  return wishesSecrecy(withoutNote(typed), reading) && context.ask(SECRECY_QUESTION)[0] === CONFIRM.value;
}

function noted(value: string, note: string): Suggestion {
  return { value, label: `${value}${NOTE} ${note}` };
}

function asTyped(macros: Macro[], typed: string): Suggestion[] {
  try {
    return [noted(typed, readingLabel(readWithMacros(macros, typed)))];
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    return [noted(typed, `⚠️ ${error.message}`), ...error.readings.map(({ text, meaning }) => noted(text, meaning))];
  }
}

const suggestDice: Suggest = (scene, typing) => {
  const table = findTable(scene);
  const macros = macrosOf(scene, table && rollerOf(table, typedText(typing, "character")));
  const typed = withoutNote(tidy(typing.typed));
  const known = [
    { label: "d20", value: "d20" },
    ...macros.map((macro) => ({ label: macroLabel(macro), value: macro.name })),
    ...recentDice(scene).flatMap((dice) => (dice === "1d20" ? [] : { label: dice, value: dice })),
  ];
  const others = matchingTyped(known, typed).filter(({ value }) => value !== typed);
  return [...(typed ? asTyped(macros, typed) : []), ...others];
};

export function diceOption(description: string): RequiredOption<"text"> {
  return { type: "text", description, required: true, max: DICE_LIMITS.characters, suggest: suggestDice };
}
