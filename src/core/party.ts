// Reads a campaign's characters, and tells who is at the table.
import type { Character } from "../store/characters.ts";
import { openSession, playsByChannel, type Table } from "./table.ts";

function known({ loaded }: Table, read: Character): Character {
  const character = loaded.characters.get(read.number) ?? read;
  loaded.characters.set(read.number, character);
  return character;
}

function knownOf(table: Table, read: Character[]): Character[] {
  return read.map((each) => known(table, each)).filter(({ status }) => status !== "removed");
}

/** In order of creation. */
export function everyone(table: Table): Character[] {
  return knownOf(table, table.store.characters.all(table.campaign.id));
}

export function charactersOf(table: Table, userId: string): Character[] {
  return knownOf(table, table.store.characters.ofPlayer(table.campaign.id, userId));
}

export function rosterOf(table: Table, session: number): Character[] {
  return knownOf(table, table.store.characters.ofSession(table.campaign.id, session));
}

/** It also finds one who was removed, since the history still names them. */
export function numbered(table: Table, number: number): Character | undefined {
  const read = table.loaded.characters.get(number) ?? table.store.characters.get(table.campaign.id, number);
  return read && known(table, read);
}

/** In the order given. It reads those that are not yet loaded in one go, and finds the removed too. */
export function allNumbered(table: Table, numbers: number[]): Character[] {
  const { store, campaign, loaded } = table;
  const missing = numbers.filter((number) => !loaded.characters.has(number));
  if (missing.length > 0) for (const read of store.characters.withNumbers(campaign.id, missing)) known(table, read);
  return numbers.flatMap((number) => loaded.characters.get(number) ?? []);
}

export function isInPlay({ status }: Character): boolean {
  return status === "active" || status === "away";
}

/** Of one player's characters: the one on the roster here, or else the one that they chose last. */
export function currentOf(table: Table, theirs: Character[]): Character | undefined {
  const here = playsByChannel(table) ? openSession(table)?.number : undefined;
  const playing = theirs.filter(isInPlay).sort((a, b) => b.chosen - a.chosen);
  return playing.find(({ session }) => session === here) ?? playing[0];
}

export function currentCharacter(table: Table, userId: string): Character | undefined {
  return currentOf(table, charactersOf(table, userId));
}

/** Of these characters, each player's current one, unless it is away. */
export function presentAmong(table: Table, characters: Character[]): Character[] {
  const byPlayer = new Map<string, Character[]>();
  for (const character of characters)
    byPlayer.set(character.userId, [...(byPlayer.get(character.userId) ?? []), character]);
  const current = new Set([...byPlayer.values()].map((theirs) => currentOf(table, theirs)));
  return characters.filter((character) => character.status === "active" && current.has(character));
}

/** The character that each player of the campaign chose last, unless it is away. */
export function everyPlayer(table: Table): Character[] {
  return allNumbered(table, table.store.characters.activeCurrent(table.campaign.id));
}

/** Everyone at the table. With sessions by channel, that is the roster here, and nobody where no game is open. */
export function present(table: Table): Character[] {
  if (!playsByChannel(table)) return everyPlayer(table);
  const session = openSession(table);
  return session ? presentAmong(table, rosterOf(table, session.number)) : [];
}

/** Those who are being played first, and the retired last. */
export function lineUp(table: Table, characters: Character[] = everyone(table)): Character[] {
  const here = new Set(presentAmong(table, characters));
  const rank = (character: Character) => (here.has(character) ? 0 : character.status === "retired" ? 2 : 1);
  return characters.toSorted((a, b) => rank(a) - rank(b));
}

export function numbersOf(characters: { number: number }[]): number[] {
  return characters.map(({ number }) => number);
}
