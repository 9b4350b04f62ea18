// An import replaces what the last one brought, and keeps what was typed by hand. `planImport` writes nothing.
import { LIMITS } from "../../core/limits.ts";
import { addCharacter, findPlayedBy, requireFreeName, requireRoomForCharacter } from "../../core/players.ts";
import type { Table } from "../../core/table.ts";
import { nameFrom } from "../../core/words.ts";
import type { Names } from "../../dice/index.ts";
import type { Character } from "../../store/characters.ts";
import { nameKey } from "./names.ts";
import type { CheckedSheet } from "./reading.ts";
import { ownerNumbered } from "./sheets.ts";

/** A file that has been read and waits for Confirm. It is stored as JSON. */
export interface ReadSheet {
  sheet: CheckedSheet;
  campaignId: string;
  /** Undefined for a player who had no character. */
  character: number | undefined;
}

/** What an import does to the numbers, or to the rolls. */
export interface Merge<Entry> {
  /** Everything that the import will have brought. */
  imported: Entry[];
  added: Entry[];
  changed: { before: Entry; after: Entry }[];
  removed: Entry[];
  /** Typed by hand, and kept although the file has another value. */
  kept: { own: Entry; inFile: Entry }[];
  noRoom: Entry[];
}

export interface ImportPlan {
  sheet: CheckedSheet;
  /** Undefined when the import makes the character. */
  character: Character | undefined;
  name: string;
  numbers: Merge<Names["numbers"][number]>;
  rolls: Merge<Names["rolls"][number]>;
}

export function typedByHand({ store }: Table, character: Character | undefined): Names {
  if (!character) return { rolls: [], numbers: [] };
  return {
    rolls: store.macros.of(character).filter(({ imported }) => !imported),
    numbers: store.numbers.of(character).filter(({ imported }) => !imported),
  };
}

function merge<Entry extends { name: string }>(
  held: (NoInfer<Entry> & { imported: boolean })[],
  read: Entry[],
  limit: number,
  contentOf: (entry: Entry) => string | number,
): Merge<Entry> {
  const own = held.filter(({ imported }) => !imported);
  const ownByKey = new Map(own.map((entry) => [nameKey(entry.name), entry]));
  const earlier = new Map(held.filter(({ imported }) => imported).map((entry) => [entry.name, entry]));
  const result: Merge<Entry> = { imported: [], added: [], changed: [], removed: [], kept: [], noRoom: [] };
  for (const entry of read) {
    const typed = ownByKey.get(nameKey(entry.name));
    if (typed) {
      if (contentOf(typed) !== contentOf(entry)) result.kept.push({ own: typed, inFile: entry });
    } else if (own.length + result.imported.length >= limit) result.noRoom.push(entry);
    else {
      const before = earlier.get(entry.name);
      earlier.delete(entry.name);
      result.imported.push(entry);
      if (!before) result.added.push(entry);
      else if (contentOf(before) !== contentOf(entry)) result.changed.push({ before, after: entry });
    }
  }
  return { ...result, removed: [...earlier.values()] };
}

export function planImport(table: Table, { sheet, character: number }: ReadSheet): ImportPlan {
  const { store, actor } = table;
  const character = number === undefined ? findPlayedBy(table, undefined) : ownerNumbered(table, number);
  const name = character?.name ?? sheet.name ?? nameFrom(actor.name);
  if (!character) {
    requireFreeName(table, actor.id, name);
    requireRoomForCharacter(table, actor.id, true);
  }
  return {
    sheet,
    character,
    name,
    numbers: merge(character ? store.numbers.of(character) : [], sheet.numbers, LIMITS.numbers, ({ value }) => value),
    rolls: merge(character ? store.macros.of(character) : [], sheet.rolls, LIMITS.macros, ({ dice }) => dice),
  };
}

export function applyImport(table: Table, plan: ImportPlan): Character {
  const { macros, numbers } = table.store;
  const character = plan.character ?? addCharacter(table, table.actor, plan.sheet.name);
  const owned = { campaignId: character.campaignId, character: character.number };
  const own = typedByHand(table, character);
  numbers.removeAllOf(character);
  macros.removeAllOf(character);
  for (const { name, value } of own.numbers) numbers.add({ name, value, imported: false, ...owned });
  for (const { name, dice } of own.rolls) macros.add({ name, dice, imported: false, ...owned });
  for (const { name, value } of plan.numbers.imported) numbers.add({ name, value, imported: true, ...owned });
  for (const { name, dice } of plan.rolls.imported) macros.add({ name, dice, imported: true, ...owned });
  return character;
}
