import { LIMITS } from "../core/limits.ts";
import type { Person } from "../core/people.ts";
import { refusal } from "../core/refusal.ts";
import { comparable, nameFrom } from "../core/words.ts";
import type { Character } from "../store/characters.ts";
import type { Entry } from "../store/ledger.ts";
import type { Sheet } from "../store/records.ts";
import { requireGm } from "./gms.ts";
import { named, namedOf } from "./naming.ts";
import { charactersOf, currentOf, everyone } from "./party.ts";
import { record } from "./record.ts";
import { welcome } from "./sessions.ts";
import type { Table } from "./table.ts";

function requireHuman({ name, bot }: Person): void {
  if (bot) throw refusal`${name} is a bot, and bots have no characters. Pick a player.`;
}

/** The player's character of that name, or else their current one, which is made if they have none. */
export function characterOf(table: Table, player: Person, name?: string): Character {
  requireHuman(player);
  const character = name === undefined ? currentOrFirst(table, player) : namedOf(table, player, name);
  // Discord won't list members for us, so nicknames are picked up in passing.
  character.playerName = nameFrom(player.name);
  return character;
}

function currentOrFirst(table: Table, player: Person): Character {
  const theirs = charactersOf(table, player.id);
  if (theirs.length === 0) return add(table, player, nameFrom(player.name), null);
  const current = currentOf(theirs);
  if (current) return current;
  throw refusal`${player.name}'s characters are all retired. Use \`/character create\`, or name one in \`/character edit\` to bring them back.`;
}

/** Whoever the actor is playing. */
export function playedBy(table: Table, name?: string): Character {
  return name === undefined ? characterOf(table, table.actor) : named(table, name);
}

export function requireUnretired({ name, status }: Character): void {
  if (status === "retired") throw refusal`${name} is retired. \`/character edit\` can make them active again.`;
}

export function requireFreeName(table: Table, userId: string, name: string, self?: Character): void {
  const taken = charactersOf(table, userId).find(
    (other) => other !== self && comparable(other.name) === comparable(name),
  );
  if (!taken) return;
  throw refusal`${taken.playerName} already has a character called ${taken.name}. Pick another name, or use \`/character edit\`.`;
}

function nextChosen(table: Table, userId: string): number {
  return Math.max(0, ...charactersOf(table, userId).map(({ chosen }) => chosen)) + 1;
}

function add(table: Table, player: Person, name: string, levelGap: number | null): Character {
  const all = everyone(table);
  if (all.length >= LIMITS.characters) {
    throw refusal`${table.campaign.name} is full at ${LIMITS.characters} characters. Rename one with \`/character edit\`, or start another with \`/campaign create\`.`;
  }
  const character: Character = {
    campaignId: table.campaign.id,
    number: (all.at(-1)?.number ?? 0) + 1,
    userId: player.id,
    playerName: nameFrom(player.name),
    name,
    status: "active",
    chosen: nextChosen(table, player.id),
    steps: 0,
    points: 0,
    spare: 0,
    cp: 0,
    levelGap,
  };
  table.store.characters.add(character);
  table.cast.set(character.number, character);
  record(table, { kind: "create", characters: [character.number] });
  welcome(table);
  return character;
}

export function createCharacter(table: Table, player: Person, name: string, levelGap?: number): Character {
  if (player.id !== table.actor.id) requireGm(table, "make a character for someone else");
  requireHuman(player);
  requireFreeName(table, player.id, name);
  return add(table, player, name, levelGap ?? null);
}

export function switchTo(table: Table, character: Character): void {
  requireUnretired(character);
  if (character === currentOf(charactersOf(table, character.userId))) {
    throw refusal`${character.name} is already ${character.playerName}'s current character.`;
  }
  character.chosen = nextChosen(table, character.userId);
  table.store.characters.save(character);
  record(table, { kind: "use", characters: [character.number] });
  welcome(table);
}

/** `cp` is in whole character points, as typed. */
export type SheetEdit = Partial<Pick<Sheet, "name" | "levelGap" | "cp" | "status">>;

export function editCharacter(table: Table, character: Character, edit: SheetEdit): Entry {
  const { name, levelGap, cp } = edit;
  if (character.userId !== table.actor.id) requireGm(table, "edit someone else's character");
  if (cp !== undefined) requireGm(table, "set CP");
  if (levelGap !== undefined && character.levelGap !== null && levelGap !== character.levelGap) {
    requireGm(table, "change a level gap once it's entered");
  }
  if (name !== undefined) requireFreeName(table, character.userId, name, character);
  const next = { ...edit, cp: cp === undefined ? undefined : hundredthsOf(cp) };
  const entry = record(table, { kind: "edit", characters: [character.number] }, [[character, next]]);
  if (entry.changes.length === 0) {
    throw refusal`That changes nothing for ${character.name}. Give a new name, level-gap, cp or status.`;
  }
  welcome(table);
  return entry;
}

export function hundredthsOf(cp: number): number {
  const hundredths = Math.round(cp * 100);
  if (hundredths / 100 !== cp) throw refusal`CP go to two decimal places at most. Try ${hundredths / 100}.`;
  return hundredths;
}

/** "I'm playing": a newcomer gets a character, and one who was away is back. */
export function join(table: Table): Character {
  const before = table.written.length;
  const character = playedBy(table);
  if (character.status === "away") editCharacter(table, character, { status: "active" });
  if (table.written.length === before) throw refusal`You're already in, as ${character.name}. Have fun!`;
  return character;
}
