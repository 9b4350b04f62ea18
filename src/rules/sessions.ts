// When a session has been forgotten, and who has had a starting amount in it.
import type { Currency, Spend } from "./currency.ts";
import { isBalanceChange, type Recorded, stands } from "./entries.ts";
import { systemOf } from "./presets/index.ts";

const QUIET_MS = 12 * 60 * 60 * 1000;
const SAME_TURN_MS = 60 * 1000;

export interface Activity {
  selfOpened: boolean;
  /** It has seen a roll or a spend. */
  played: boolean;
  lastActAt: number;
}

/** An award between game nights opens a session that nobody is playing yet. */
export function isBetweenGames({ selfOpened, played }: Activity): boolean {
  return selfOpened && !played;
}

export function seemsForgotten(session: Activity, now: number): boolean {
  return !isBetweenGames(session) && now - session.lastActAt >= QUIET_MS;
}

/** The points systems share a balance, so a change of system brings no second starting point. */
function isAbout(currency: Currency, ruleset: string | undefined): boolean {
  return ruleset === currency.id || (currency.balance === "points" && systemOf(ruleset) !== undefined);
}

/** The characters, and the pool, that these entries of a session gave a starting amount. */
export function startersOf(currency: Currency, entries: Recorded[]): Set<number> {
  const starters = new Set<number>();
  for (const { action } of entries) {
    if (action.kind === "mode") for (const character of action.lapsed) starters.delete(character);
    if ((action.kind === "start" || action.kind === "arrive") && isAbout(currency, action.ruleset)) {
      for (const character of action.characters) starters.add(character);
    }
  }
  return starters;
}

/** The starting point is the first to be spent, so those who have spent no longer hold it. */
export function unspentStarters(currency: Currency, entries: Recorded[]): Set<number> {
  const starters = startersOf(currency, entries.filter(stands));
  for (const { action } of entries.filter(stands)) {
    if (action.kind === "spend" && isAbout(currency, action.ruleset)) starters.delete(action.characters[0] ?? 0);
  }
  return starters;
}

/** How much of a currency a character got as a starting amount. */
export function startingAmount({ balance }: Currency, character: number, entries: Recorded[]): number {
  return entries
    .filter((entry) => stands(entry) && (entry.action.kind === "start" || entry.action.kind === "arrive"))
    .flatMap(({ changes }) => changes.filter(isBalanceChange))
    .filter((change) => change.character === character && change.field === balance)
    .reduce((sum, { before, after }) => sum + after - before, 0);
}

/** Whether a spend was just taken. `during` names a fight's turn or round. With no fight, the clock is the only guide. */
export function takenLately(
  spend: Spend,
  character: number,
  recent: Recorded[],
  now: number,
  during?: string,
): boolean {
  return recent.filter(stands).some(({ action, at }) => {
    if (action.kind !== "spend" || action.bonus !== spend.id || action.characters[0] !== character) return false;
    return during === undefined ? now - at < SAME_TURN_MS : action.during === during;
  });
}
