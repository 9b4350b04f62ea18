// The odds of a roll that has not been made yet, by itself and with each spend.
import {
  type Chance,
  chanceThat,
  type Dice,
  DiceError,
  type Odds,
  oddsOf,
  poolsOf,
  type TypedRoll,
} from "../dice/index.ts";
import { capOf, isLadder, type Offer } from "./currency.ts";
import { obstacleTo, planOf } from "./effects.ts";
import { degreeOf, succeeded } from "./outcomes.ts";
import { type Part, targetOf } from "./roll.ts";
import { offersOf, type Rules } from "./rules.ts";

/** One way to make a roll. */
export interface Prospect {
  offer: Offer;
  /** The balance that it supposes, which matters for a ladder of dice. */
  held: number;
  /** Undefined for a reroll, which depends on when it is used. */
  mean: number | undefined;
  /** Undefined with no target. */
  chance: Chance | undefined;
}

export interface Forecast {
  odds: Odds;
  chance: Chance | undefined;
  /** Of a critical success, where the game has them. */
  critical: Chance | undefined;
  prospects: Prospect[];
  /** A natural 1 is counted as a miss, whatever its total. */
  fumbles: boolean;
}

export function forecast(roll: TypedRoll, rules: Rules): Forecast {
  const naturalOneFails = rules.points?.naturalOneFails;
  const part: Part = {
    ...roll,
    critical: false,
    rolled: { total: 0, dice: [] },
    spends: [],
    game: rules.game,
    naturalOneFails,
  };
  const target = targetOf(part);
  const odds = oddsOf(roll.dice);
  const chanceOf = (dice: Dice, plus?: Dice) =>
    target && chanceThat(dice, (total, natural) => succeeded(degreeOf(target, total, natural)), { plus });
  const chance = chanceOf(roll.dice);

  function prospectOf(offer: Offer, held: number): Prospect[] {
    const { adds, reroll, reshape } = planOf(offer, held);
    if (reroll) {
      if (!chance || (reroll.scope === "die" && !isOneDie(roll.dice))) return [];
      return [{ offer, held, mean: undefined, chance: { ...chance, value: 1 - (1 - chance.value) ** 2 } }];
    }
    const dice = reshape ? reshape(roll) : roll.dice;
    if (dice === undefined) return [];
    const mean = (dice === roll.dice ? odds : oddsOf(dice)).mean + (adds === undefined ? 0 : oddsOf(adds).mean);
    return [{ offer, held, mean, chance: chanceOf(dice, adds) }];
  }

  const prospects = offersOf(rules)
    .filter((offer) => offer.spend.effects.length > 0 && !obstacleTo(offer, part))
    .flatMap((offer) => {
      const sizes = Array.from(
        { length: isLadder(offer.currency) ? capOf(offer.currency) : 1 },
        (_, index) => index + 1,
      );
      return sizes.flatMap((held) => unlessTooLarge(() => prospectOf(offer, held)));
    });
  const critical =
    target?.game && (target.game === "pf2e" || target.against === "ac") && target.against !== "under"
      ? chanceThat(roll.dice, (total, natural) => degreeOf(target, total, natural) === "critical success")
      : undefined;
  return { odds, chance, critical, prospects, fumbles: Boolean(target?.game && target.fumble) };
}

/** A spend whose exact odds would take too long is left out, since an estimate would pass for exact. */
function unlessTooLarge(work: () => Prospect[]): Prospect[] {
  try {
    return work();
  } catch (error) {
    if (error instanceof DiceError) return [];
    throw error;
  }
}

/** Only then is rerolling one die the same as rolling it all again. */
function isOneDie(dice: Dice): boolean {
  const [pool, ...others] = poolsOf(dice);
  return pool?.count === 1 && !pool.explode && others.length === 0;
}
