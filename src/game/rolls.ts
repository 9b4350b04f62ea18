import { LIMITS } from "../core/limits.ts";
import { refusal } from "../core/refusal.ts";
import { lengthOf, nameFrom } from "../core/words.ts";
import { isD20Roll, printDice, printReading, type Reading, rollDice } from "../dice/index.ts";
import type { BeforeBonus } from "../rules/points.ts";
import { type RollState, totalOf } from "../rules/roll.ts";
import type { Character } from "../store/characters.ts";
import type { Roll } from "../store/rolls.ts";
import { goesWithRoll, type Offer } from "./bonuses.ts";
import { playedBy, requireUnretired } from "./characters.ts";
import { actingGm, named } from "./naming.ts";
import { charactersOf, currentOf } from "./party.ts";
import { favorPayer, type PointsPayer, payPoints, pointsPayer } from "./payment.ts";
import { remindIfIdle } from "./sessions.ts";
import { addFavor } from "./spends.ts";
import { type Interaction, rulesOf, type Table } from "./table.ts";

/** A plain roll makes no character, since GMs and bystanders roll too. */
export function rollerOf(table: Table, name: string | undefined): Character | undefined {
  return name === undefined ? currentOf(charactersOf(table, table.actor.id)) : named(table, name);
}

/** Joins what was typed with the dice to the options beside them. */
export function withOptions(reading: Reading, { label, dc }: { label?: string; dc?: number }): Reading {
  if (dc !== undefined && reading.dc !== undefined && dc !== reading.dc) {
    throw refusal`That has two targets, ${reading.dc} and ${dc}. Keep just one.`;
  }
  const labels = [...new Set([label, reading.label])].filter(Boolean).join(" · ");
  if (lengthOf(labels) > LIMITS.label) throw refusal`A label can be ${LIMITS.label} characters at most. Shorten it.`;
  return { ...reading, label: labels || undefined, dc: dc ?? reading.dc };
}

export interface Throw {
  reading: Reading;
  secret?: boolean | undefined;
  roller: Character | undefined;
  /** Spends declared with the roll. */
  offers?: Offer[];
}

/** With no table, the dice are only dice. */
export function roll(scene: Interaction, table: Table | undefined, wanted: Throw): Roll {
  const { reading, offers = [] } = wanted;
  const boost = boostAmong(offers);
  const withFavor = reading.favor || offers.some(({ when }) => when === "favor");
  if (!boost && !withFavor) {
    if (table) remindIfIdle(table);
    return plainRoll(scene, table, wanted);
  }

  const name = boost?.name ?? "Favor";
  if (!table) throw refusal`There's no campaign here yet, so there's no ${name} to spend. Roll without it.`;
  if (!isD20Roll(reading.dice)) throw refusal`${name} goes on a d20 roll, like d20+5. Nothing was spent.`;
  if (reading.repeat > 1) throw refusal`${name} goes on one roll, not on a repeat. Make that roll by itself.`;
  const roller = wanted.roller ?? playedBy(table);
  const favor = withFavor ? favorPayer(table, roller) : undefined;
  const made = boost
    ? boostedRoll(pointsPayer(table, roller), boost, wanted)
    : plainRoll(table, table, { ...wanted, roller });
  if (favor) addFavor(favor, made);
  return made;
}

function boostAmong(offers: Offer[]): BeforeBonus | undefined {
  const late = offers.find((offer) => !goesWithRoll(offer));
  if (late) throw refusal`${late.name} isn't declared with a roll. Use \`/inspire spend\` when you need it.`;
  const boosts = offers.filter((offer) => offer.when === "before");
  if (boosts.length > 1) throw refusal`A roll takes one of those, not both. Pick one.`;
  return boosts[0];
}

function plainRoll(scene: Interaction, table: Table | undefined, { reading, secret, roller }: Throw): Roll {
  const { dice, repeat, label, dc, cancelled } = reading;
  if (roller) requireUnretired(roller);
  const state: RollState = {
    dice,
    results: rollDice(dice, scene.random, repeat),
    typed: printReading({ ...reading, dc: undefined, favor: false }),
    label,
    dc,
    cancelled: cancelled || undefined,
    naturalOneFails: table && rulesOf(table.campaign).points?.naturalOneFails,
    gm: table && roller && actingGm(table, roller),
  };
  const made: Roll = {
    id: scene.id,
    serverId: scene.place.serverId,
    channelId: scene.place.channelId,
    campaignId: table?.campaign.id ?? null,
    session: (table?.campaign.sessionsEnded ?? 0) + 1,
    userId: scene.actor.id,
    character: roller?.number ?? null,
    name: roller?.name ?? nameFrom(scene.actor.name),
    at: scene.now,
    secret: secret ?? false,
    d20: isD20Roll(dice),
    messageId: null,
    state,
  };
  scene.store.rolls.add(made);
  return made;
}

function boostedRoll(payer: PointsPayer, bonus: BeforeBonus, wanted: Throw): Roll {
  const { table, character } = payer;
  const { name, emoji, adds = 0, softensFumble = false } = bonus;
  const { reading } = wanted;
  const dice = bonus.reshape ? bonus.reshape(reading) : reading.dice;
  if (!dice)
    throw refusal`${name} would add nothing to ${printDice(reading.dice)}. Roll without it, and keep it for later.`;
  const made = plainRoll(table, table, { ...wanted, roller: character, reading: { ...reading, dice } });
  const { state } = made;
  const outcome = { after: totalOf(state) + adds, dc: state.dc, label: state.label };
  state.boost = { entry: payPoints(payer, bonus, { roll: made, outcome }), name, emoji, adds, softensFumble };
  // Otherwise the suggestion to roll it again would bring the bonus for free.
  state.typed = printReading({ ...reading, dc: undefined, favor: false });
  table.store.rolls.save(made);
  return made;
}
