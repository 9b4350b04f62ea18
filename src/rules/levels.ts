// A table of levels lists the whole CP at which levels 1, 2, 3… begin. A character's own CP are in hundredths.

export interface Progress {
  cp: number;
  /** Entered by hand, which wins over the table. */
  levelGap: number | null;
}

/** Undefined with no table. */
export function levelOf(totals: readonly number[], cp: number): number | undefined {
  return totals.length === 0 ? undefined : Math.max(1, totals.filter((total) => 100 * total <= cp).length);
}

/** Past the last level, the last gap holds. */
export function gapOf(totals: readonly number[], { cp, levelGap }: Progress): number | null {
  const level = levelOf(totals, cp);
  if (levelGap !== null || level === undefined) return levelGap;
  const next = Math.min(level, totals.length - 1);
  return (totals[next] ?? 0) - (totals[next - 1] ?? 0);
}

/** The level that a gain of CP reaches, if it is a new one. */
export function levelGained(totals: readonly number[], before: number, after: number): number | undefined {
  const level = levelOf(totals, after);
  return after > before && level !== levelOf(totals, before) ? level : undefined;
}
