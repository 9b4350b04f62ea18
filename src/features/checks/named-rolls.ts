// A roll that someone is asked for by name, in a check or a fight: their saved roll, or what they put in a form.
import type { Field, Form } from "../../core/message.ts";
import { type Asker, CONFIRM } from "../../core/question.ts";
import { refusal } from "../../core/refusal.ts";
import type { Table } from "../../core/table.ts";
import { clip } from "../../core/words.ts";
import {
  bareName,
  DICE_LIMITS,
  findRoll,
  isD20Roll,
  printDice,
  type Reading,
  type TypedRoll,
} from "../../dice/index.ts";
import { goesWithRoll, type Offer } from "../../rules/currency.ts";
import { offersOf, type Rules, rulesOf } from "../../rules/rules.ts";
import { offerLabel } from "../currencies/choosing.ts";
import { readDice } from "../rolls/reading.ts";
import { offerKey } from "../rolls/roll-views.ts";
import type { WantedRoll } from "../rolls/rolling.ts";
import { couldBeDice, isCreature, namesOf, type Roller, readOptions, saveRoll } from "../saved-rolls/saved-rolls.ts";
import { bonusOrTotalQuestion } from "./answer-views.ts";
import type { CreatureGroup } from "./creatures.ts";

/** What is asked for: a name, and the dice that everyone rolls if the GM gave some. */
export interface Asking {
  name: string;
  dice?: string | undefined;
}

export type Answer = Pick<WantedRoll, "rolls" | "offers" | "real">;

const MOST_REAL_TOTAL = 1_000_000;
const HIGHEST_USUAL_BONUS = 12;

export function oneRollOf(reading: Reading, label: string | undefined): TypedRoll {
  if (reading.repeat > 1 || reading.others.length > 0)
    throw refusal`That is several rolls, and this takes one. Give just one, like d20+5.`;
  const { others: _, secrecy: __, ...roll } = reading;
  return { ...roll, label, dc: undefined, against: undefined };
}

/** The dice that this roller needs no form for. */
export function knownDice(table: Table, roller: Roller | undefined, { name, dice }: Asking): string | undefined {
  return dice ?? findRoll(namesOf(table, roller), name)?.dice;
}

export function answerWith(
  asker: Asker,
  table: Table,
  roller: Roller | undefined,
  asking: Asking,
  dice: string,
): Answer {
  return {
    rolls: [oneRollOf(readDice(asker, dice, readOptions(table, roller)), asking.dice ? undefined : asking.name)],
  };
}

/** A total from real dice: "17", or "23 nat 20". */
export function realTotal(typed: string, { name }: Partial<Asking> = {}): Answer | undefined {
  const [, total, natural] =
    /^(-?\d{1,7})(?:[\s,(]+(?:nat(?:ural)?\.?\s*)(\d{1,2})\)?)?$/i.exec(typed.normalize("NFKC").trim()) ?? [];
  const face = Number(natural ?? 1);
  if (total === undefined || Math.abs(Number(total)) > MOST_REAL_TOTAL || face < 1 || face > 20) return undefined;
  const roll = { dice: Number(total), repeat: 1, label: name, dc: undefined, favor: false, cancelled: false };
  return { rolls: [roll], real: { natural: natural === undefined ? undefined : Number(natural) } };
}

/** A bare number is a bonus here, since the field asks for one. A bonus goes on `base`, or on a d20. */
function withBonus(typed: string, base = "d20"): string {
  const text = typed.normalize("NFKC").trim();
  return /^\d+(?:\s|$)/.test(text) ? `${base}+${text}` : /^[+\-−–]/.test(text) ? `${base}${text}` : text;
}

/** Text with no bonus of its own, such as "adv" or "+1d4", changes the saved roll and does not replace it. */
export function onKnownDice(
  asker: Asker,
  table: Table,
  roller: Roller | undefined,
  asking: Asking,
  typed: string,
): string {
  if (/\d/.test(typed.replace(/\d*d(?!20)\d+/gi, ""))) return typed;
  const options = readOptions(table, roller);
  const { dice, label } = readDice(asker, withBonus(typed), options);
  if (label !== undefined || !isD20Roll(dice) || printDice(dice).includes("[")) return typed;
  const known = knownDice(table, roller, asking);
  if (known !== undefined) return `${printDice(readDice(asker, known, options).dice)} ${typed}`;
  throw refusal`I need the bonus for ${asking.name} too, like +2 ${typed}. Nothing was rolled.`;
}

/** With no bonus given, a creature uses its saved roll of that name, or else plain dice. */
export function creatureAnswer(asker: Asker, table: Table, group: CreatureGroup, asking: Asking): Answer {
  const creature = { creature: group.name };
  const dice =
    group.dice === undefined
      ? (knownDice(table, creature, asking) ?? "d20")
      : onKnownDice(asker, table, creature, asking, withBonus(group.dice, asking.dice));
  const answer = answerWith(asker, table, creature, asking, dice);
  const { label } = readDice(asker, dice, readOptions(table, creature));
  if (group.dice !== undefined && label !== undefined && !asking.dice) {
    throw refusal`I can't tell what “${label}” means after ${group.name}'s bonus. Put commas between creatures, like: 5 Goblin +2, Ogre -1`;
  }
  return answer;
}

function declarable(rules: Rules): Offer[] {
  return offersOf(rules)
    .filter(({ currency, spend }) => goesWithRoll(spend) && currency.holder !== "gm")
    .slice(0, 9);
}

const NONE = "none";

/** `known` is what the roller would roll with one tap. */
export function rollForm(key: string, rules: Rules, { name, dice }: Asking, known: string | undefined): Form {
  const offers = declarable(rules);
  const pick = (id: string, label: string, [first, ...rest]: [string, string][]): Field => ({
    id,
    label,
    choices: [first ?? [NONE, ""], ...rest].map(([value, text], index) => ({
      value,
      label: text,
      picked: index === 0,
    })),
  });
  const bonus: Field = dice
    ? { id: "bonus", label: "Anything to add", hint: clip(`Like +2 or +1d4. It goes on ${dice}`, 100) }
    : {
        id: "bonus",
        label: "Your bonus, or your dice",
        hint: known ? "For this roll only" : "Like +5. I'll remember it for next time",
        value: known,
      };
  return {
    key,
    title: clip(name, 45),
    fields: [
      { ...bonus, max: Math.max(DICE_LIMITS.characters / 2, known?.length ?? 0) },
      pick("mode", "How", [
        ["normal", "Normal"],
        ["advantage", "Advantage"],
        ["disadvantage", "Disadvantage"],
      ]),
      ...(offers.length > 0
        ? [
            pick("spend", "Spend with the roll", [
              [NONE, "Nothing"],
              ...offers.map((offer): [string, string] => [offerKey(offer), offerLabel(offer, offers)]),
            ]),
          ]
        : []),
      { id: "total", label: "Rolled real dice? Your total", hint: "Like 17, or 23 nat 20", max: 20 },
    ],
  };
}

/** A number too high for a D&D bonus is more likely a total, and must not be saved as the bonus unasked. */
function totalInBonusField(asker: Asker, { campaign }: Table, asking: Asking, typed: string): Answer | undefined {
  const isDoubtful = /^\d{2,3}$/.test(typed) && Number(typed) > HIGHEST_USUAL_BONUS && rulesOf(campaign).game === "dnd";
  return isDoubtful && asker.ask(bonusOrTotalQuestion(typed))[0] !== CONFIRM.value
    ? realTotal(typed, asking)
    : undefined;
}

/** Reads a form that was sent. A first bonus is saved, so that the next time is one tap. */
export function answerFromForm(
  asker: Asker,
  table: Table,
  roller: Roller,
  asking: Asking,
  fields: Record<string, string>,
): Answer {
  const { bonus = "", mode = "", spend = "", total = "" } = fields;
  const offers = declarable(rulesOf(table.campaign)).filter((offer) => offerKey(offer) === spend);
  if (offers.length === 0 && spend !== "" && spend !== NONE)
    throw refusal`The rules have changed since that form opened, so nothing was rolled. Try again.`;
  const mistaken = total.trim() === "" && !isCreature(roller) && totalInBonusField(asker, table, asking, bonus.trim());
  if (mistaken) return { ...mistaken, offers };
  const known = knownDice(table, roller, asking);
  const typed =
    bonus.trim() === ""
      ? known
      : onKnownDice(
          asker,
          table,
          roller,
          asking,
          withBonus(asking.dice ? bonus.trim().replace(/^(?=\d*d\d)/i, "+") : bonus, asking.dice),
        );
  const real = total.trim() === "" ? undefined : realTotal(total, asking);
  if (total.trim() !== "" && !real)
    throw refusal`I can't read “${total}” as a total. Give a whole number, like 17, or 23 nat 20.`;
  if (typed === undefined) {
    if (real) return { ...real, offers };
    throw refusal`I need your bonus for ${asking.name}, like +5 or 0, or a total from real dice. Nothing was rolled, so try again.`;
  }

  const plain = answerWith(asker, table, roller, asking, typed);
  const [roll] = plain.rolls as [TypedRoll];
  if (known === undefined && !couldBeDice(bareName(asking.name)))
    saveRoll(
      table,
      roller,
      bareName(asking.name),
      /\p{L}{3}/u.test(typed) && !roll.favor ? typed : printDice(roll.dice),
    );
  if (real) return { ...real, offers };
  if (!mode.endsWith("advantage")) return { ...plain, offers };
  if (!isD20Roll(roll.dice))
    throw refusal`Advantage and disadvantage need a d20 roll, and that is ${printDice(roll.dice)}. Nothing was rolled.`;
  const edged = answerWith(
    asker,
    table,
    roller,
    asking,
    `${printDice(roll.dice)}${roll.favor ? "+favor" : ""} ${mode}`,
  );
  return { ...edged, offers };
}
