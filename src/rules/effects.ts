// What a spend does to a roll. `planOf` is the one place that knows each kind of effect:
// rolling it, and working out its odds, both follow from the plan.
import {
  type Dice,
  hasAdvantage,
  isD20Roll,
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

export function rerolls({ spend }: Offer): boolean {
  return spend.effects.some(({ kind }) => kind === "reroll");
}

export function timesUsed(part: Part, { currency, spend }: Offer): number {
  return standing(part).filter((used) => used.balance === currency.balance && used.spend === spend.id).length;
}

export type Obstacle = "not a d20" | "already used" | "one fortune effect" | "rolls under" | "real dice";

/** Why this part cannot take the spend, whoever pays. */
export function obstacleTo(offer: Offer, part: Part): Obstacle | undefined {
  if (offer.spend.on === "d20" && !hasD20(part)) return "not a d20";
  if (part.real && rerolls(offer)) return "real dice";
  if (timesUsed(part, offer) >= offer.spend.perRoll) return "already used";
  // A higher total is a worse one there, so only a plain reroll is any help.
  if (part.against === "under" && planOf(offer, 0).reroll?.keep !== "new") return "rolls under";
  if (part.game !== "pf2e" || !rerolls(offer) || !isD20Roll(part.dice)) return undefined;
  const hadFortune = hasAdvantage(part.dice) || standing(part).some(({ reroll, reshaped }) => reroll || reshaped);
  return hadFortune ? "one fortune effect" : undefined;
}

/** Rolls what a plan adds. A lone die is named as players say it: "d8". */
export function rollAddition(adds: Dice | undefined, random: Random): Pick<AppliedSpend, "adds" | "dice"> {
  if (adds === undefined || typeof adds === "number") return { adds };
  return { adds: rollDice(adds, random)[0]?.total, dice: printDice(adds).replace(/^1(?=d\d+$)/, "") };
}

export function namedAfter({ currency, spend }: Offer): AppliedSpend {
  return { entry: 0, balance: currency.balance, spend: spend.id, name: spend.name, emoji: spend.emoji };
}

/** Rolls the spend's own dice. `die` picks one for a spend that rerolls a single die. */
export function applySpend(offer: Offer, held: number, part: Part, random: Random, die?: number): AppliedSpend {
  const { adds, reroll, reshape, softensFumble } = planOf(offer, held);
  const again = (): Rolled =>
    die === undefined
      ? (rollDice(diceOf(part), random)[0] as Rolled)
      : rerollDie(diceOf(part), rolledOf(part), die, random);
  return {
    ...namedAfter(offer),
    ...rollAddition(adds, random),
    reroll: reroll && { rolled: again(), keep: reroll.keep, critical: part.critical },
    reshaped: reshape && true,
    softensFumble,
  };
}
