import { refusal } from "../core/refusal.ts";
import type { PointsSystem } from "../rules/points.ts";
import { FAVOR } from "../rules/rules.ts";
import { systemOf } from "../rules/systems/index.ts";
import type { Campaign } from "../store/campaigns.ts";
import type { Entry } from "../store/ledger.ts";
import type { Settlement } from "../store/records.ts";
import type { Session } from "../store/sessions.ts";
import { type Account, accountOf } from "./history.ts";
import { takingPart } from "./session-end.ts";
import { openSession, standingIn } from "./sessions.ts";
import { rulesOf, type Table } from "./table.ts";

/** What a character held as the session began, and after each of its entries that changed anything. */
export interface Trace {
  steps: number[];
  points: number[];
}

export interface Fortune {
  character: number;
  moved: boolean;
  /** Worked out on demand, since a chart has room for only a few. */
  trace(): Trace;
}

export interface Moments {
  /** The spend of Favor that made up the most ground. */
  rescue: Entry | undefined;
  /** Everyone who shares the lead. */
  generous: { characters: number[]; steps: number } | undefined;
  longestHeld: { character: number; ms: number; spent: boolean } | undefined;
}

export interface Recap extends Account {
  campaign: Campaign;
  session: Session;
  favor: boolean;
  system: PointsSystem | undefined;
  party: Settlement[];
  fortunes: Fortune[];
  moments: Moments;
}

/** With no number: the last session that ended, or else the first so far. */
export function sessionNumbered(table: Table, number: number | undefined): Session {
  const { store, campaign } = table;
  const session = store.sessions.get(campaign.id, number ?? Math.max(1, campaign.sessionsEnded));
  if (session) return session;
  const last = openSession(table)?.number ?? campaign.sessionsEnded;
  if (last === 0) throw refusal`${campaign.name} has had no session yet. The first award opens one.`;
  throw refusal`There's no session ${number ?? 1} yet. The latest is session ${last}.`;
}

export function recapOf(table: Table, session: Session): Recap {
  const { campaign } = table;
  const account = accountOf(table, standingIn(table, session), "channel");
  const end = account.entries.find(({ deed }) => deed.kind === "end")?.deed;
  const ended = end?.kind === "end" ? end : undefined;
  const soFar = { lapsed: 0, converted: 0, percent: 0, cp: 0 };
  const party = (
    ended?.party ??
    takingPart(table).map(({ number, steps, points }) => ({ character: number, steps, kept: points, ...soFar }))
  ).filter(({ character }) => account.cast.has(character));
  const during = account.entries.filter(({ deed }) => deed.kind !== "end");
  return {
    ...account,
    campaign,
    session,
    favor: campaign.favor || during.some(({ changes }) => changes.some(({ field }) => field === "steps")),
    system: ended ? systemOf(ended.ruleset) : rulesOf(campaign).points,
    party,
    fortunes: fortunesOf(party, during),
    moments: {
      rescue: rescueIn(during),
      generous: generousIn(during),
      longestHeld: longestHeld(table, session, party, during),
    },
  };
}

/** Worked backwards from the end, where the balances are known. */
function fortunesOf(party: Settlement[], entries: Entry[]): Fortune[] {
  const moves = entries
    .map(({ changes }) => changes.filter(({ field }) => field === "steps" || field === "points"))
    .filter((changes) => changes.length > 0);
  const moved = new Set(moves.flat().map(({ character }) => character));
  return party.map(({ character, steps, kept, lapsed, converted }) => {
    const traceOf = (field: keyof Trace, last: number) => {
      const held = [last];
      for (const changes of moves.toReversed()) {
        const change = changes.find((c) => c.character === character && c.field === field);
        held.push(Number(change?.before ?? held.at(-1)));
      }
      return held.reverse();
    };
    const trace = () => ({ steps: traceOf("steps", steps), points: traceOf("points", kept + lapsed + converted) });
    return { character, moved: moved.has(character), trace };
  });
}

function rescueIn(entries: Entry[]): Entry | undefined {
  const ground = ({ deed }: Entry) =>
    deed.kind === "spend" && deed.bonus === FAVOR && deed.outcome?.saved
      ? (deed.outcome.dc ?? 0) - (deed.outcome.before ?? 0)
      : 0;
  return entries.filter(ground).sort((a, b) => ground(b) - ground(a))[0];
}

function generousIn(entries: Entry[]): Moments["generous"] {
  const given = new Map<number, number>();
  for (const { deed } of entries) {
    const [giver = 0] = deed.characters;
    if (deed.kind === "pass") given.set(giver, (given.get(giver) ?? 0) + deed.steps);
  }
  const steps = Math.max(...given.values());
  return given.size > 0 ? { characters: [...given.keys()].filter((n) => given.get(n) === steps), steps } : undefined;
}

function longestHeld(table: Table, session: Session, party: Settlement[], entries: Entry[]): Moments["longestHeld"] {
  const since = table.store.ledger.diceGainedAt(table.campaign.id, session.firstEntry);
  const holds: NonNullable<Moments["longestHeld"]>[] = [];
  const close = (character: number, at: number, spent: boolean) =>
    holds.push({ character, ms: at - (since.get(character) ?? session.openedAt), spent });
  for (const { changes, at, deed } of entries) {
    for (const { field, character, before, after } of changes) {
      if (field === "steps" && before === 0) since.set(character, at);
      if (field === "steps" && after === 0 && deed.kind === "spend") close(character, at, true);
    }
  }
  for (const { character, steps } of party) if (steps > 0) close(character, session.endedAt ?? table.now, false);
  return holds.sort((a, b) => b.ms - a.ms)[0];
}
