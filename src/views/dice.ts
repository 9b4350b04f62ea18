import type { Message } from "../core/message.ts";
import { code, dotted, lines, plain, small } from "../core/text.ts";
import { type DiceError, printDice, type Reading } from "../dice/index.ts";
import type { BeforeBonus } from "../rules/points.ts";
import { CONFIRM, type Question } from "./question.ts";

/** Characters either side of the fault: a phone's code block shows about thirty. */
const GLIMPSE = 14;

function pointer({ text, position }: DiceError): string | undefined {
  if (position === undefined || !text) return undefined;
  const before = [...text.slice(0, position)];
  const after = [...text.slice(position)];
  const lead = (before.length > GLIMPSE ? ["…"] : []).concat(before.slice(-GLIMPSE));
  const shown = [...lead, ...after.slice(0, GLIMPSE), after.length > GLIMPSE ? "…" : ""].join("");
  return lines("```", shown.replaceAll("`", "ˋ").replace(/\p{Cs}/gu, "?"), `${" ".repeat(lead.length)}^`, "```");
}

export function diceErrorMessage(error: DiceError): Message {
  return { private: true, text: lines(`🎲 ${plain(error.message)}`, pointer(error)) };
}

export function whichReadingQuestion({ message, text, readings }: DiceError): Question {
  return {
    id: `reading ${text}`,
    text: `🎲 ${plain(message)}`,
    list: readings.map((reading) => `${code(reading.text, 200)} ${plain(reading.meaning)}`),
    answers: readings.map(({ meaning }, index) => ({ value: String(index), label: meaning })),
  };
}

export const SECRECY_QUESTION: Question = {
  id: "secrecy",
  text: "🤫 Should that roll be a secret?",
  answers: [
    { ...CONFIRM, label: "Roll in secret" },
    { value: "no", label: "Roll in the open" },
  ],
};

export function wishedBonusQuestion({ name, emoji }: BeforeBonus): Question {
  return {
    id: "wished bonus",
    text: lines(`${emoji} Should that roll take ${name}?`, small("The spend option skips this question.")),
    answers: [
      { ...CONFIRM, label: `Take ${name}` },
      { value: "no", label: "Only a label" },
    ],
  };
}

/** Plain text: how the dice were read, for a suggestion. */
export function readingLabel({ dice, repeat, favor, dc, label }: Reading): string {
  const what = `${printDice(dice)}${favor ? " + Favor" : ""}`;
  return dotted(what, repeat > 1 && `${repeat} times`, dc !== undefined && `DC ${dc}`, label && `“${label}”`);
}
