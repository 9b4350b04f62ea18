import { refusal } from "../core/refusal.ts";
import { printDice, type Reading } from "../dice/index.ts";
import { type Afterthought, oneOf } from "../rules/roll.ts";
import type { Character } from "../store/characters.ts";
import type { Roll } from "../store/rolls.ts";
import { characterOf } from "./characters.ts";
import { isGm, requireGm } from "./gms.ts";
import { charactersOf, currentOf, numbered } from "./party.ts";
import { type Interaction, type Table, tableHere, tableOf } from "./table.ts";

const STALE_MS = 10 * 60 * 1000;

/** Open until the session's end. There is no clock, since play-by-post tables answer hours later. */
export function isOpen({ campaign }: Table, roll: Roll): boolean {
  return roll.session > campaign.sessionsEnded;
}

/** Old enough that a command should check which roll was meant. */
export function isStale({ now }: Interaction, roll: Roll): boolean {
  return now - roll.at > STALE_MS;
}

function storedRoll(scene: Interaction, id: string): [Table, Roll] {
  const roll = scene.store.rolls.get(scene.place.serverId, id);
  if (!roll) throw refusal`I no longer have that roll. Make a new one with \`/roll\`.`;
  return [roll.campaignId === null ? tableHere(scene) : tableOf(scene, roll.campaignId), roll];
}

/** The roll behind a button. */
export function openRoll(scene: Interaction, id: string): [Table, Roll] {
  const [table, roll] = storedRoll(scene, id);
  if (!isOpen(table, roll)) throw refusal`That roll's session has ended. Make a new one with \`/roll\`.`;
  return [table, roll];
}

/** The latest open roll in this channel by the actor, or by or for the character named. */
export function latestRoll(table: Table, character: Character | undefined, d20Only: boolean): Roll | undefined {
  const { store, place, campaign, actor } = table;
  const search = { serverId: place.serverId, channelId: place.channelId, campaignId: campaign.id, d20Only, character };
  const [latest] = [...new Set([actor.id, character?.userId ?? actor.id])]
    .flatMap((userId) => store.rolls.latest({ ...search, userId }) ?? [])
    .sort((a, b) => b.at - a.at);
  // A roll that was split off stands for its repeat, whose other rolls may be the ones meant.
  const [whole = "", part] = latest?.id.split(".") ?? [];
  const roll = part === undefined ? latest : store.rolls.get(place.serverId, whole);
  return roll && isOpen(table, roll) ? roll : undefined;
}

export function hasDice({ state }: Roll, { dice }: Reading): boolean {
  return printDice(state.dice) === printDice(dice);
}

/** The roll behind a Pass Favor button, whose chances an ally is about to see. */
export function rollToHelp(scene: Interaction, id: string): [Table, Roll] {
  const [table, roll] = openRoll(scene, id);
  if (roll.secret) throw refusal`That roll is a secret. You can still help with \`/favor pass\`.`;
  return [table, roll];
}

/** Whose roll it is, if they have a character yet. */
export function holderOf(table: Table, roll: Roll): Character | undefined {
  return roll.character === null ? currentOf(charactersOf(table, roll.userId)) : numbered(table, roll.character);
}

/** Whose roll it is, given a character if they need one. */
export function ownerOf(table: Table, roll: Roll): Character {
  return holderOf(table, roll) ?? characterOf(table, { id: roll.userId, name: roll.name, bot: false });
}

/** The character who pays when the actor spends on this roll. */
export function spenderOn(table: Table, roll: Roll): Character {
  const { actor } = table;
  if (holderOf(table, roll)?.userId !== actor.id) {
    if (roll.userId !== actor.id) {
      throw isGm(table, table.campaign)
        ? refusal`That's ${roll.name}'s roll. To spend for an absent player, name their character in \`/favor spend\` or \`/inspire spend\`.`
        : refusal`That's ${roll.name}'s roll, so only they can spend on it. Make your own with \`/roll\`.`;
    }
    if (roll.character !== null) requireGm(table, "spend for someone else's character");
  }
  return ownerOf(table, roll);
}

/** One roll of a repeat goes on by itself, so that one spend never buys several rolls' worth. */
export function splitOff(scene: Interaction, roll: Roll, index: number): Roll {
  const found = partOf(scene, roll, index);
  if (!scene.store.rolls.get(roll.serverId, found.id)) scene.store.rolls.add(found);
  return found;
}

/** The rolls of a repeat that can still take a spend, by their place in it. Refuses when there is none. */
export function partsOpenTo(scene: Interaction, roll: Roll, { name, bar }: Afterthought): [number, Roll][] {
  const parts = roll.state.results.map((_, index): [number, Roll] => [index, partOf(scene, roll, index)]);
  const open = parts.filter(([, part]) => !bar(part.state));
  if (open.length === 0) throw refusal`Each of those rolls has had its ${name}. Keep the rest for the next roll.`;
  return open;
}

/** One roll of a repeat, with whatever has been spent on it. */
function partOf({ store }: Interaction, roll: Roll, index: number): Roll {
  const id = `${roll.id}.${index}`;
  return store.rolls.get(roll.serverId, id) ?? { ...roll, id, messageId: null, state: oneOf(roll.state, index) };
}

/** Made by the actor, or for their character. */
export function isOwnRoll(table: Table, roll: Roll): boolean {
  return [roll.userId, holderOf(table, roll)?.userId].includes(table.actor.id);
}

/** Lets the roll's message be redrawn long after its token has expired. */
export function noteMessage({ store }: Interaction, roll: Roll, messageId: string | undefined): void {
  if (roll.secret || !messageId || roll.messageId === messageId) return;
  roll.messageId = messageId;
  store.rolls.save(roll);
}

export function secretRoll(scene: Interaction, id: string): [Table, Roll] {
  const [table, roll] = storedRoll(scene, id);
  if (!isOwnRoll(table, roll) && !isGm(table, table.campaign))
    throw refusal`That roll is a secret between ${roll.name} and the GMs.`;
  return [table, roll];
}

/** What the actor rolled lately in the open, to offer again. */
export function recentDice({ store, place, actor }: Interaction): string[] {
  const rolls = store.rolls.recent(place.serverId, actor.id, 30);
  return [...new Set(rolls.filter(({ secret }) => !secret).map(({ state }) => state.typed))];
}
