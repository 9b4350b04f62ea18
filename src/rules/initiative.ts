// The order of a fight, and whose turn it is.

export interface Fighter {
  /** Counts up as they join, so it also settles a tie that the bonus does not. */
  id: number;
  total: number;
  bonus: number;
  /** A creature has a name here. A character has a number and a player. */
  name?: string | undefined;
  character?: number | undefined;
  userId?: string | undefined;
  /** A character's initiative roll, which takes spends until the first turn. */
  roll?: string | undefined;
}

/** Stored as JSON: it may gain optional fields, and nothing else. */
export interface FightState {
  fighters: Fighter[];
  /** It is 0 until the first turn. */
  round: number;
  /** The id of whoever is up. */
  up: number | null;
  /** Counts every change of turn. A Next button carries it, so two presses of one button move one turn. */
  moves: number;
}

/** The highest goes first, and a tie goes to the higher bonus. */
export function orderOf({ fighters }: FightState): Fighter[] {
  return fighters.toSorted((a, b) => b.total - a.total || b.bonus - a.bonus || a.id - b.id);
}

export function fighterUp({ fighters, up }: FightState): Fighter | undefined {
  return fighters.find(({ id }) => id === up);
}

/** One turn on, or one back. Undefined when there is nobody, or no earlier turn. */
export function moved(state: FightState, step: 1 | -1): FightState | undefined {
  const order = orderOf(state);
  const place = order.findIndex(({ id }) => id === state.up);
  if (place < 0 && step < 0) return undefined;
  const wraps = place < 0 ? state.round === 0 : place + step < 0 || place + step >= order.length;
  const round = state.round + (wraps ? step : 0);
  const next = order.at((place + step) % order.length);
  return next && round > 0 ? { ...state, round, up: next.id, moves: state.moves + 1 } : undefined;
}

/**
 * Adds a fighter, or replaces the one with that id. If that moves whoever is up, as when they delay, the turn passes to
 * whoever was next. Otherwise those in between would lose a turn or get two.
 */
export function withFighter(state: FightState, fighter: Fighter): FightState {
  const fighters = [...state.fighters.filter(({ id }) => id !== fighter.id), fighter];
  const placeIn = (each: FightState) => orderOf(each).findIndex(({ id }) => id === fighter.id);
  const losesTurn = state.up === fighter.id && placeIn(state) !== placeIn({ ...state, fighters });
  const after = (losesTurn && moved(state, 1)) || state;
  if (after.round === state.round) return { ...after, fighters };
  // They were last, so a new round begins with whoever is first now.
  return { ...after, fighters, up: orderOf({ ...after, fighters })[0]?.id ?? null };
}

/** If it was their turn, it passes to whoever is next. */
export function without(state: FightState, id: number): FightState {
  const after = (state.up === id && state.fighters.length > 1 && moved(state, 1)) || state;
  return {
    ...after,
    fighters: state.fighters.filter((fighter) => fighter.id !== id),
    up: after.up === id ? null : after.up,
  };
}

/** Names the present turn or round, for a spend that is allowed once in each. */
export function periodOf({ round, up }: FightState, per: "turn" | "round"): string {
  return per === "round" ? `round ${round}` : `round ${round} turn ${up}`;
}
