// Turns `/check` into a stored check.
import { record } from "../../core/ledger.ts";
import { LIMITS } from "../../core/limits.ts";
import { allCalled, named } from "../../core/naming.ts";
import { currentCharacter, present } from "../../core/party.ts";
import { noteActivity } from "../../core/play.ts";
import { requireInPlay } from "../../core/players.ts";
import type { Asker } from "../../core/question.ts";
import { refusal } from "../../core/refusal.ts";
import type { Table } from "../../core/table.ts";
import { lengthOf } from "../../core/words.ts";
import { printDice, printReading } from "../../dice/index.ts";
import type { Asked, CheckState } from "../../rules/checks.ts";
import type { Character } from "../../store/characters.ts";
import type { Check } from "../../store/encounters.ts";
import { readDice } from "../rolls/reading.ts";
import { closingSession } from "../rolls/rolling.ts";
import { couldBeDice, readOptions } from "../saved-rolls/saved-rolls.ts";
import { addLine } from "./answering.ts";
import { numberedNames, readCreatures, requireRoomFor } from "./creatures.ts";
import { type Asking, creatureAnswer, oneRollOf } from "./named-rolls.ts";

export interface WantedCheck {
  roll: string;
  dc: number | undefined;
  showsDc: boolean;
  who: string | undefined;
  blind: boolean;
  damage: string | undefined;
  creatures: string | undefined;
}

const MENTION = /<@!?(\d+)>/g;
/** A DC that was typed beside the name must not end up in the check's public title. */
const TYPED_DC =
  /[\s,(]*\b(?:(?:vs\.?\s+|against\s+)?(?:dc|cd|difficulty)|vs\.?|against)[\s:=]*(-?\d{1,9})\b\)?[\s,:]*/i;
const NAME_AND_NUMBER = /^(\p{L}[\p{L} ']*\p{L})[\s,:(]+(\d{1,3})\)?$/u;

function askedAs({ userId, number }: Character): Asked {
  return { userId, character: number };
}

function charactersNamed(table: Table, text: string): Character[] {
  return text
    .split(/[,;]/)
    .map((part) => part.trim())
    .filter(Boolean)
    .flatMap((part) =>
      allCalled(table, part).length > 0 ? part : part.split(/(?:^|\s+)(?:and|&)(?:\s+|$)/i).filter(Boolean),
    )
    .flatMap((part) =>
      allCalled(table, part).length === 0 && part.split(" ").every((word) => allCalled(table, word).length > 0)
        ? part.split(" ")
        : part,
    )
    .map((name) => named(table, name));
}

/** Undefined when the GM named nobody, and so means everyone at the table. */
function readWho(table: Table, who: string | undefined): Asked[] | undefined {
  if (who === undefined || /^@?(?:everyone|here|all|party)$/i.test(who)) return undefined;
  if (/^(?:nobody|no one|none)$/i.test(who)) return [];
  if (/<@&\d+>/.test(who))
    throw refusal`I can't see who has a role. Mention the players, name their characters, or leave out who to ask everyone.`;
  const mentioned = [...who.matchAll(MENTION)].map(([typed, userId = ""]) => {
    // Discord rejects a whole message that pings an impossible id.
    if (!/^[1-9]/.test(userId) || BigInt(userId) >= 2n ** 63n)
      throw refusal`“${typed}” is nobody that I can ask. Type @ and pick the player from the list.`;
    return { userId, character: currentCharacter(table, userId)?.number };
  });
  const characters = charactersNamed(table, who.replace(MENTION, ","));
  characters.forEach(requireInPlay);
  const all = [...mentioned, ...characters.map(askedAs)];
  return [...new Map(all.map((asked) => [`${asked.userId} ${asked.character}`, asked])).values()];
}

function readAsking(asker: Asker, table: Table, typed: string): Asking & { dc: number | undefined } {
  const [, typedDc] = TYPED_DC.exec(typed) ?? [];
  const text = typed.replace(TYPED_DC, " ").trim();
  const dc = typedDc === undefined ? undefined : Number(typedDc);
  if (text === "") throw refusal`Say what to roll, like Perception, dex save or d20+2.`;
  const [, bareName, bareNumber] = NAME_AND_NUMBER.exec(text) ?? [];
  if (bareName && bareNumber && !couldBeDice(bareName)) {
    throw refusal`Is ${bareNumber} the DC? Then type “${bareName} DC ${bareNumber}”, and I'll keep it hidden. For a bonus that everyone adds, type “d20+${bareNumber} ${bareName}”.`;
  }
  if (!couldBeDice(text) && !/\d/.test(text)) {
    if (lengthOf(text) > LIMITS.name)
      throw refusal`A check's name can be ${LIMITS.name} characters at most, like Perception. Shorten it.`;
    return { name: text, dc };
  }
  const reading = readDice(asker, text, readOptions(table, undefined));
  if (reading.favor || reading.against) throw refusal`A check takes plain dice, like d20+2, and its target goes in dc.`;
  const dice = printDice(oneRollOf(reading, undefined).dice);
  const name = reading.label ?? dice;
  if (lengthOf(name) > LIMITS.label || dice.length > LIMITS.label)
    throw refusal`A check's roll can be ${LIMITS.label} characters at most. Shorten it.`;
  return { name, dice, dc: dc ?? reading.dc };
}

function readDamage(asker: Asker, table: Table, typed: string): string {
  const reading = readDice(asker, typed, readOptions(table, undefined));
  if (reading.favor) throw refusal`Damage takes plain dice, like 8d6 fire.`;
  return printReading(oneRollOf(reading, reading.label));
}

export function callCheck(asker: Asker, table: Table, wanted: WantedCheck): Check {
  const { name, dice, dc: typedDc } = readAsking(asker, table, wanted.roll);
  if (typedDc !== undefined && wanted.dc !== undefined && typedDc !== wanted.dc)
    throw refusal`That has two targets, ${typedDc} and ${wanted.dc}. Keep just one.`;
  const dc = wanted.dc ?? typedDc;
  const chosen = readWho(table, wanted.who);
  const asked = chosen ?? present(table).map(askedAs);
  const groups = readCreatures(wanted.creatures);
  const participants = groups.reduce((sum, { count }) => sum + count, asked.length);
  requireRoomFor(participants, "check");
  if (chosen && participants === 0)
    throw refusal`That asks nobody to roll. Name someone in who, or list creatures in npcs.`;

  const { showsDc, blind } = wanted;
  const damage = wanted.damage === undefined ? undefined : readDamage(asker, table, wanted.damage);
  const state: CheckState = { name, dice, dc, showsDc, blind, asked, openToAll: !chosen, lines: [], damage };
  noteActivity(table, true);
  const characters = asked.flatMap(({ character }) => character ?? []);
  const { number } = record(table, { kind: "check", name, dc: showsDc ? dc : undefined, characters });
  const check = {
    campaignId: table.campaign.id,
    number,
    channelId: table.place.channelId,
    session: closingSession(table),
    at: table.now,
    closedBy: null,
    state,
  };
  table.store.checks.add(check);

  const taken: string[] = [];
  for (const group of groups) {
    const answer = creatureAnswer(asker, table, group, state);
    for (const creature of numberedNames(group, taken)) {
      taken.push(creature);
      addLine(table, check, { creature }, answer);
    }
  }
  return check;
}
