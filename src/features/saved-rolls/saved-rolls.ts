// Saved rolls belong to a character, whose sheet they are part of, or to a creature that the GMs run.
import { LIMITS } from "../../core/limits.ts";
import { numbered } from "../../core/party.ts";
import { requireGm } from "../../core/permissions.ts";
import { findPlayedBy } from "../../core/players.ts";
import { refusal } from "../../core/refusal.ts";
import type { Table } from "../../core/table.ts";
import { clip, comparable, lengthOf } from "../../core/words.ts";
import { DiceError, type Names, type ReadOptions, readRoll, textToSave } from "../../dice/index.ts";
import { rulesOf } from "../../rules/rules.ts";
import type { Character } from "../../store/characters.ts";

const NUMBERED = / \d+$/;

export interface Creature {
  creature: string;
}

export type Roller = Character | Creature;

export interface SavedRoll {
  name: string;
  dice: string;
}

export function isCreature(roller: Roller | undefined): roller is Creature {
  return roller !== undefined && "creature" in roller;
}

export function nameOfRoller(roller: Roller): string {
  return isCreature(roller) ? roller.creature : roller.name;
}

/** From the `character` and `as` options. It makes no character, since GMs and bystanders roll too. */
export function rollerNamed(table: Table, character: string | undefined, creature?: string): Roller | undefined {
  if (creature === undefined) return findPlayedBy(table, character);
  requireGm(table, "act as a creature");
  if (character !== undefined) throw refusal`That names both a character and a creature. Keep just one.`;
  return { creature };
}

function ownRollsOf({ store, campaign }: Table, owner: Roller): SavedRoll[] {
  return isCreature(owner) ? store.creatureMacros.of(campaign.id, comparable(owner.creature)) : store.macros.of(owner);
}

export function savedRollsOf(table: Table, roller: Roller | undefined): SavedRoll[] {
  const own = roller ? ownRollsOf(table, roller) : [];
  if (!isCreature(roller) || !NUMBERED.test(roller.creature)) return own;
  // "Goblin 2" has every goblin's rolls, besides any of its own.
  const shared = ownRollsOf(table, { creature: roller.creature.replace(NUMBERED, "") });
  return [...own, ...shared.filter(({ name }) => !savedRollCalled(own, name))];
}

export function namesOf(table: Table, roller: Roller | undefined): Names {
  return {
    rolls: savedRollsOf(table, roller),
    numbers: roller && !isCreature(roller) ? table.store.numbers.of(roller) : [],
  };
}

/** What the dice reader needs to know of this table and this roller. */
export function readOptions(table: Table | undefined, roller: Roller | undefined): ReadOptions {
  return { game: table && rulesOf(table.campaign).game, names: table && roller && (() => namesOf(table, roller)) };
}

export function savedRollLabel({ name, dice }: SavedRoll): string {
  return clip(`${name}: ${dice}`, 100);
}

function savedRollCalled(saved: SavedRoll[], name: string): SavedRoll | undefined {
  // Discord sometimes sends a suggestion's label, which is "name: dice".
  const called = (label: (roll: SavedRoll) => string) =>
    saved.find((roll) => comparable(label(roll)) === comparable(name));
  return called((roll) => roll.name) ?? called(savedRollLabel);
}

export function couldBeDice(name: string): boolean {
  try {
    return !/^\p{L}/u.test(name) || Boolean(readRoll(name));
  } catch (error) {
    if (error instanceof DiceError) return error.kind === "ambiguous";
    throw error;
  }
}

function remove({ store, campaign }: Table, owner: Roller, roll: SavedRoll): void {
  if (isCreature(owner))
    store.creatureMacros.remove({ creature: comparable(owner.creature), ...roll, campaignId: campaign.id });
  else store.macros.remove({ ...roll, campaignId: campaign.id, character: owner.number, imported: false });
}

/** Gives the saved roll, and the one that it replaced. */
export function saveRoll(table: Table, owner: Roller, name: string, text: string): [SavedRoll, SavedRoll | undefined] {
  const { store, campaign } = table;
  const saved = ownRollsOf(table, owner);
  const replaced = savedRollCalled(saved, name);
  // An imported sheet can have names such as "+1 Bow", and those can be saved over.
  if (!replaced && couldBeDice(name))
    throw refusal`“${name}” could be mistaken for dice. Start with a letter and use plain words, like stealth.`;
  const dice = textToSave(name, text, readOptions(table, owner));
  if (lengthOf(dice) > LIMITS.macroDice)
    throw refusal`A saved roll can be ${LIMITS.macroDice} characters at most. Shorten it.`;

  if (replaced) remove(table, owner, replaced);
  else if (saved.length >= LIMITS.macros) {
    throw refusal`${nameOfRoller(owner)} has ${LIMITS.macros} saved rolls, the most allowed. Make room with \`/macro delete\`.`;
  }
  if (!isCreature(owner))
    store.macros.add({ campaignId: campaign.id, character: owner.number, name, dice, imported: false });
  else if (store.creatureMacros.all(campaign.id).length >= LIMITS.creatureMacros) {
    throw refusal`This campaign's creatures have ${LIMITS.creatureMacros} saved rolls, the most allowed. Make room with \`/macro delete\`.`;
  } else store.creatureMacros.add({ campaignId: campaign.id, creature: comparable(owner.creature), name, dice });
  return [{ name, dice }, replaced];
}

export function deleteRoll(table: Table, owner: Roller | undefined, name: string): SavedRoll {
  const roll = owner && savedRollCalled(ownRollsOf(table, owner), name);
  if (!roll && isCreature(owner) && savedRollCalled(savedRollsOf(table, owner), name))
    throw refusal`That roll is shared by every ${owner.creature.replace(NUMBERED, "")}. To delete it, leave the number out.`;
  if (!roll || !owner) throw refusal`There's no saved roll called ${name}. \`/macro list\` shows yours.`;
  remove(table, owner, roll);
  return roll;
}

export function requireOwner(roller: Roller | undefined): Roller {
  if (roller) return roller;
  throw refusal`Saved rolls belong to a character, and you have none here yet. Make one with \`/character create\`.`;
}

/** The owner that a page button names: a character's number, or 0 and a creature's name. */
export function ownerKeyed(table: Table, number: number, creature: string): Roller | undefined {
  const owner = creature ? { creature } : numbered(table, number);
  if (isCreature(owner) || owner?.userId !== table.actor.id) requireGm(table, "see someone else's saved rolls");
  return owner;
}
