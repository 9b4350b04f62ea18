import { LIMITS } from "../core/limits.ts";
import { refusal } from "../core/refusal.ts";
import { clip, comparable, lengthOf, tidy } from "../core/words.ts";
import { DiceError, printDice, printReading, type Reading, readRoll } from "../dice/index.ts";
import type { Character } from "../store/characters.ts";
import type { Macro } from "../store/macros.ts";
import { requireGm } from "./gms.ts";
import { numbered } from "./party.ts";
import type { Interaction, Table } from "./table.ts";

/** What may come before a saved roll's name: another bot's command, then advantage or disadvantage. */
const LEAD_IN = /^(?:[!/]r(?:oll)? )?((?:adv|dis|(?:dis)?advantage) )?/i;

function macroCalled(macros: Macro[], name: string): Macro | undefined {
  // Discord sometimes sends a suggestion's label, which is "name: dice".
  const called = (label: (macro: Macro) => string) =>
    macros.find((macro) => comparable(label(macro)) === comparable(name));
  return called((macro) => macro.name) ?? called(macroLabel);
}

export function macroLabel({ name, dice }: Macro): string {
  return clip(`${name}: ${dice}`, 100);
}

function readsAsDice(name: string): boolean {
  try {
    readRoll(name);
    return true;
  } catch (error) {
    if (error instanceof DiceError) return error.kind === "ambiguous";
    throw error;
  }
}

/** Gives the saved roll, and the one that it replaced. */
export function saveMacro(
  table: Table,
  character: Character,
  name: string,
  reading: Reading,
): [Macro, Macro | undefined] {
  const { macros } = table.store;
  if (!/^\p{L}/u.test(name) || readsAsDice(name)) {
    throw refusal`“${name}” could be mistaken for dice. Start with a letter and use plain words, like stealth.`;
  }
  const dice = printReading(reading);
  if (lengthOf(dice) > LIMITS.macroDice) {
    throw refusal`A saved roll can be ${LIMITS.macroDice} characters at most. Shorten it.`;
  }
  const saved = macros.of(character);
  const replaced = macroCalled(saved, name);
  if (replaced) macros.remove(replaced);
  else if (saved.length >= LIMITS.macros) {
    throw refusal`${character.name} has ${LIMITS.macros} saved rolls, the most allowed. Make room with \`/macro delete\`.`;
  }
  const macro = { campaignId: character.campaignId, character: character.number, name, dice };
  macros.add(macro);
  return [macro, replaced];
}

export function macroOwner(character: Character | undefined): Character {
  if (character) return character;
  throw refusal`Saved rolls belong to a character, and you have none here yet. Make one with \`/character create\`.`;
}

export function ownerNumbered(table: Table, number: number): Character | undefined {
  const owner = numbered(table, number);
  if (owner?.userId !== table.actor.id) requireGm(table, "see someone else's saved rolls");
  return owner;
}

export function macrosOf({ store }: Interaction, character: Character | undefined): Macro[] {
  return character ? store.macros.of(character) : [];
}

export function deleteMacro(table: Table, character: Character | undefined, name: string): Macro {
  const macro = macroCalled(macrosOf(table, character), name);
  if (!macro) throw refusal`There's no saved roll called ${name}. \`/macro list\` shows yours.`;
  table.store.macros.remove(macro);
  return macro;
}

/** The longest saved name that the text starts with, and whatever else was typed. */
function findMacro(macros: Macro[], typed: string): [Macro, string] | undefined {
  const whole = macroCalled(macros, typed);
  if (whole) return [whole, ""];
  const [leadIn = "", edge = ""] = LEAD_IN.exec(typed) ?? [];
  const text = typed.slice(leadIn.length);
  const wordEnds = [...text.slice(0, 2 * LIMITS.name + 1).matchAll(/(?![\p{L}\p{N}])/gu)].map(({ index }) => index);
  for (const end of wordEnds.reverse()) {
    const macro = macroCalled(macros, text.slice(0, end));
    if (macro) return [macro, `${edge}${text.slice(end).replace(/^\.$/, "")}`];
  }
  return undefined;
}

/** Reads dice that may begin with a saved roll's name, as in "stealth adv". */
export function readWithMacros(macros: Macro[], text: string, read: (text: string) => Reading = readRoll): Reading {
  const found = macros.length > 0 ? findMacro(macros, tidy(text)) : undefined;
  if (!found) return read(text);
  const [macro, rest] = found;
  const saved = readRoll(macro.dice);
  const reading = read(`${printDice(saved.dice)} ${rest}`);
  return {
    ...reading,
    repeat: reading.repeat > 1 ? reading.repeat : saved.repeat,
    label: [saved.label ?? macro.name, reading.label].filter(Boolean).join(" "),
    dc: reading.dc ?? saved.dc,
    favor: reading.favor || saved.favor,
  };
}
