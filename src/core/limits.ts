/** Everything stored has a bound. Lengths count characters. */
export const LIMITS = {
  /** On one server. */
  campaigns: 25,
  /** In one campaign, as are the next three. */
  characters: 200,
  gms: 25,
  sessions: 2000,
  /** Small enough that the export always fits Discord's upload limit. */
  historyBytes: 5_000_000,
  /** For one character. */
  macros: 25,
  macroDice: 100,
  name: 32,
  title: 100,
  label: 100,
  reason: 200,
  levelGap: 1_000_000,
  cp: 1_000_000_000,
  /** A dc, or a total rolled elsewhere. */
  target: 1_000_000_000,
  /** Room for the largest export after an editor has indented it. */
  importBytes: 35 * 2 ** 20,
} as const;
