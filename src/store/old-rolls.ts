// Version 0.1 stored a roll with one place for each of three spends. This gives it today's shape as it is read.
// The ledger needs no such help: its changes name a balance by the key that it is still stored under.
import type { Dice, Rolled } from "../dice/index.ts";
import type { AppliedSpend, Part, RollState } from "../rules/roll.ts";

interface OldSpend {
  entry: number;
  undone?: boolean;
}

interface OldRollState {
  dice: Dice;
  results: [Rolled, ...Rolled[]];
  typed: string;
  label?: string;
  dc?: number;
  cancelled?: boolean;
  naturalOneFails?: boolean;
  gm?: string;
  boost?: OldSpend & { name: string; emoji: string; adds: number; softensFumble: boolean };
  reroll?: OldSpend & { name: string; emoji: string; rolled?: Rolled };
  favor?: OldSpend & { sides: number; face: number };
}

export type StoredRollState = RollState | OldRollState;

function spendsOf({ boost, reroll, favor }: OldRollState): AppliedSpend[] {
  const spends: AppliedSpend[] = [];
  if (boost) {
    const isLucky = boost.adds > 0;
    spends.push({
      ...boost,
      balance: "points",
      spend: isLucky ? "lucky" : "advantage",
      adds: boost.adds || undefined,
      reshaped: !isLucky,
    });
  }
  if (reroll) {
    const { rolled, ...named } = reroll;
    spends.push({ ...named, balance: "points", spend: "reroll", reroll: { rolled, keep: "new" } });
  }
  if (favor) {
    const { sides, face, ...paid } = favor;
    spends.push({
      ...paid,
      balance: "steps",
      spend: "favor",
      name: "Favor",
      emoji: "✨",
      adds: face,
      dice: `d${sides}`,
    });
  }
  return spends;
}

export function currentRollState(stored: StoredRollState): RollState {
  if ("parts" in stored) return stored;
  const { dice, results, typed, label, dc, cancelled, naturalOneFails, gm } = stored;
  const partOf = (rolled: Rolled): Part => ({
    dice,
    rolled,
    spends: spendsOf(stored),
    label,
    dc,
    cancelled,
    naturalOneFails,
  });
  const [first, ...rest] = results;
  return { parts: [partOf(first), ...rest.map(partOf)], repeat: rest.length > 0 || undefined, typed, gm };
}
