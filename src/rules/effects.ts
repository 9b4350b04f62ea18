// What a spend does to a roll. `planOf` is the one place that knows each kind of effect:
// rolling it, and working out its odds, both follow from the plan.
import {
  type Dice,
  hasAdvantage,
  oddsOf,
  printDice,
  type Random,
  type Rolled,
  readRoll,
  rerollDie,
  rollDice,
  withAdvantage,
} from "../dice/index.ts";
import { type Effect, heldDie, type Offer } from "./currency.ts";
import { type AppliedSpend, diceOf, hasD20, type Part, rolledOf, standing } from "./roll.ts";

export interface Plan {
  adds?: Dice;
  reroll?: { scope: "roll" | "die"; keep: "new" | "better" };
  /** Gives the dice to roll instead, or undefined when the spend would buy nothing. */
  reshape?(roll: Pick<Part, "dice" | "cancelled">): Dice | undefined;
  softensFumble?: boolean;
}

function planOfEffect(effect: Effect, sides: number): Plan {
  switch (effect.kind) {
    case "add":
      return { adds: effect.amount };
    case "add-dice":
      return { adds: readRoll(effect.dice).dice };
    case "add-held-die":
      return { adds: sides === 0 ? 0 : { count: 1, sides } };
    case "reroll":
      return { reroll: effect };
    case "advantage":
      // Advantage never stacks, also where disadvantage has cancelled it.
      return { reshape: ({ dice, cancelled }) => (cancelled || hasAdvantage(dice) ? undefined : withAdvantage(dice)) };
    case "soften-fumble":
      return { softensFumble: true };
  }
}

/** `held` is the payer's balance, which decides the size of a held die. */
export function planOf({ currency, spend }: Offer, held: number): Plan {
  return Object.assign({}, ...spend.effects.map((effect) => planOfEffect(effect, heldDie(currency, held))));
}

/** The least and the most that one use could add. */
export function rangeAdded(offer: Offer, held: number): { min: number; max: number } {
  const { adds = 0 } = planOf(offer, held);
  if (typeof adds === "number") return { min: adds, max: adds };
  const sides = heldDie(offer.currency, held);
  const isHeldDie = offer.spend.effects.some(({ kind }) => kind === "add-held-die");
  return isHeldDie ? { min: 1, max: sides } : oddsOf(adds, { quick: true });
}

export function rerolls({ spend }: Offer): boolean {
  return spend.effects.some(({ kind }) => kind === "reroll");
}

function isUseOf({ currency, spend }: Offer, used: AppliedSpend): boolean {
  return used.balance === currency.balance && used.spend === spend.id;
}

export function timesUsed(part: Part, offer: Offer): number {
  return standing(part).filter((used) => isUseOf(offer, used)).length;
}

export type Obstacle = "not a d20" | "already used" | "one fortune effect" | "rolls under" | "real dice";

/** Why this part cannot take the spend, whoever pays. */
export function obstacleTo(offer: Offer, part: Part): Obstacle | undefined {
  if (offer.spend.on === "d20" && !hasD20(part)) return "not a d20";
  if (timesUsed(part, offer) >= offer.spend.perRoll) return "already used";
  if (part.against === "under" && !rerolls(offer) && rangeAdded(offer, 1).min >= 0) return "rolls under";
  if (!rerolls(offer)) return undefined;
  const hadFortune = hasAdvantage(part.dice) || standing(part).some(({ reroll, reshaped }) => reroll || reshaped);
  if (part.game === "pf2e" && hasD20(part) && hadFortune) return "one fortune effect";
  return part.real && "real dice";
}

/** Rolls what a plan adds. A lone die is named as players say it: "d8". */
export function rollAddition(adds: Dice | undefined, random: Random): Pick<AppliedSpend, "adds" | "dice"> {
  if (adds === undefined || typeof adds === "number") return { adds };
  return { adds: rollDice(adds, random)[0]?.total, dice: printDice(adds).replace(/^(?:0-)?1(?=d\d+$)/, "") };
}

export function namedAfter({ currency, spend }: Offer): AppliedSpend {
  return { entry: 0, balance: currency.balance, spend: spend.id, name: spend.name, emoji: spend.emoji };
}

/** Rolls the spend's own dice. `die` picks one for a spend that rerolls a single die. */
export function applySpend(offer: Offer, held: number, part: Part, random: Random, die?: number): AppliedSpend {
  const { adds, reroll, reshape, softensFumble } = planOf(offer, held);
  const added = rollAddition(adds, random);
  // Dice that were taken back fall the same way again, or taking them back would be a free reroll.
  const earlier = part.spends.findLast((used) => isUseOf(offer, used) && used.dice === added.dice);
  const takenBack = earlier?.takenBack ? earlier : undefined;
  const again = (): Rolled =>
    die === undefined
      ? (takenBack?.reroll?.rolled ?? (rollDice(diceOf(part), random)[0] as Rolled))
      : rerollDie(diceOf(part), rolledOf(part), die, random);
  // Node 20 is slow to add fields to a spread copy.
  return Object.assign(namedAfter(offer), {
    adds: takenBack?.dice === undefined ? added.adds : takenBack.adds,
    dice: added.dice,
    reroll: reroll && { rolled: again(), keep: reroll.keep, critical: part.critical },
    reshaped: reshape && true,
    softensFumble,
  });
}
