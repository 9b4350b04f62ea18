// What happens around every award, pass, spend and roll: a session opens if need be, and latecomers get their starting amounts.
import { refill } from "../rules/balances.ts";
import { type Currency, isPooled } from "../rules/currency.ts";
import { POOL } from "../rules/entries.ts";
import { dependsOnSessions, rulesOf } from "../rules/rules.ts";
import { seemsForgotten, startersOf } from "../rules/sessions.ts";
import type { Character } from "../store/characters.ts";
import type { Entry } from "../store/ledger.ts";
import type { Session } from "../store/sessions.ts";
import { type Edit, isNearlyFull, record } from "./ledger.ts";
import { LIMITS } from "./limits.ts";
import { numbered, numbersOf, present } from "./party.ts";
import { refusal } from "./refusal.ts";
import { openSession, playsByChannel, poolsOf, type Table, useSession } from "./table.ts";

/** A roll moves the session's clock only this often, which spares most rolls a write. */
const CLOCK_STEP_MS = 60 * 1000;

export function startingCurrencies({ campaign }: Table): Currency[] {
  return rulesOf(campaign).currencies.filter(({ start }) => start !== undefined);
}

export function beginSession(table: Table, title: string | undefined, selfOpened: boolean): Session {
  const { store, campaign, now } = table;
  if (campaign.lastSession >= LIMITS.sessions) {
    throw refusal`${campaign.name} has had its ${LIMITS.sessions} sessions. A GM can save them to a file and play on, with every balance, using \`/campaign archive\`.`;
  }
  const session: Session = {
    campaignId: campaign.id,
    number: campaign.lastSession + 1,
    title: title ?? null,
    openedAt: now,
    endedAt: null,
    selfOpened,
    reminded: false,
    firstEntry: campaign.lastEntry + 1,
    lastEntry: null,
    channelId: table.place.channelId,
    played: false,
    lastActAt: now,
    joined: [],
  };
  store.sessions.add(session);
  useSession(table, session);
  campaign.lastSession = session.number;
  campaign.lastActAt = now;
  store.campaigns.save(campaign);

  const starting = startingCurrencies(table);
  const party = starting.length > 0 ? present(table) : [];
  const points = starting.find(({ balance }) => balance === "points");
  const edits = points ? party.map((character): Edit => [character, refill(points, character.balances)]) : [];
  const start = record(
    table,
    { kind: "start", selfOpened, ruleset: points?.id, characters: points ? numbersOf(party) : [] },
    edits,
  );
  for (const currency of starting) grant(table, currency, party, [start]);
  if (isNearlyFull(table)) table.notes.push({ kind: "nearly full", campaign });
  return session;
}

/** Gives the characters whom it reached. `earlier` are the session's entries about starting amounts. */
function grant(table: Table, currency: Currency, party: Character[], earlier: Entry[]): Character[] {
  // Undone entries count, or an amount that the GM took back would return with the next newcomer.
  const starters = startersOf(currency, earlier);
  const arrive = (characters: number[], edits: Edit[]) =>
    record(table, { kind: "arrive", ruleset: currency.id, characters }, edits);
  if (isPooled(currency) && !currency.start?.perPlayer) {
    // Games that overlap share one pool, which the first of them fills.
    const isFirst = table.store.sessions.open(table.campaign.id).length === 1;
    if (isFirst && !starters.has(POOL)) arrive([POOL], [[poolsOf(table), refill(currency, poolsOf(table).balances)]]);
    return [];
  }
  const served = new Set([...starters].map((number) => numbered(table, number)?.userId));
  const due = party.filter(({ userId }) => !served.has(userId) && served.add(userId));
  if (due.length === 0) return [];
  const edits: Edit[] = isPooled(currency)
    ? [[poolsOf(table), refill(currency, poolsOf(table).balances, due.length)]]
    : due.map((character) => [character, refill(currency, character.balances)]);
  arrive(numbersOf(due), edits);
  return due;
}

/** Gives each player their starting amounts, once in a session. With no `arrivals`, it looks at the whole table. */
export function grantStartingAmounts(table: Table, arrivals?: Character[]): void {
  const starting = startingCurrencies(table);
  const session = starting.length > 0 ? openSession(table) : undefined;
  if (!session) return;
  const party = (arrivals ?? present(table)).filter(
    (character) => character.status === "active" && (!playsByChannel(table) || character.session === session.number),
  );
  const earlier = table.store.ledger.ofSession(session, ["start", "arrive", "mode"]);
  const granted = starting
    .map((currency) => ({ currency, to: grant(table, currency, party, earlier) }))
    .filter(({ to }) => to.length > 0);
  const names = [...new Set(granted.flatMap(({ to }) => to))].map(({ name }) => name);
  if (names.length > 0)
    table.notes.push({ kind: "arrived", names, currencies: granted.map(({ currency }) => currency) });
}

/** With sessions by channel: puts these characters on the roster here, unless they are on it already. */
export function addToRoster(table: Table, characters: Character[]): Character[] {
  const session = playsByChannel(table) ? openSession(table) : undefined;
  const newcomers = session ? characters.filter((character) => character.session !== session.number) : [];
  if (!session || newcomers.length === 0) return [];
  for (const { name, session: number } of newcomers) {
    const other = number === null ? undefined : table.store.sessions.get(table.campaign.id, number);
    if (!other) continue;
    const game = `session ${other.number}${other.title ? ` (${other.title})` : ""}`;
    throw refusal`${name} is playing in ${game}, in ${`<#${other.channelId}>`}. Use \`/session leave\` there first, or pick another character.`;
  }
  const edits = newcomers.map((character): Edit => [character, { session: session.number }]);
  record(table, { kind: "join", characters: numbersOf(newcomers) }, edits);
  grantStartingAmounts(table, newcomers);
  return newcomers;
}

/** Whether the GMs should be reminded that the session here may be over. */
export function isForgotten(table: Table): boolean {
  const session = dependsOnSessions(rulesOf(table.campaign)) ? openSession(table) : undefined;
  return session !== undefined && seemsForgotten(session, table.now);
}

/** Keeps the open session's clock. `played` is for a roll or a spend. */
export function noteActivity(table: Table, played: boolean): void {
  const { campaign, now } = table;
  const session = openSession(table);
  if (!session || (now - session.lastActAt < CLOCK_STEP_MS && (session.played || !played))) return;
  if (!campaign.remindersOff && isForgotten(table)) {
    session.reminded = true;
    table.notes.push({ kind: "forgotten", campaign, session: session.number });
  }
  session.played ||= played;
  session.lastActAt = now;
  table.store.sessions.saveActivity(session);
}

/** Comes before every award, pass and spend, because sessions never block play. `characters` receive or spend. */
export function beginAct(table: Table, act: "award" | "pass" | "spend", characters: Character[]): void {
  // With sessions by channel, only someone who is free to play here opens a game.
  const opens = !playsByChannel(table) || (act === "spend" && characters.some(({ session }) => session === null));
  if (opens && !openSession(table)) {
    const { number } = beginSession(table, undefined, true);
    table.notes.push({
      kind: "opened",
      session: number,
      currencies: playsByChannel(table) ? [] : startingCurrencies(table),
    });
  }
  noteActivity(table, act === "spend");
  const joined = act === "pass" ? [] : addToRoster(table, characters);
  const session = joined[0]?.session;
  if (session) table.notes.push({ kind: "joined", names: joined.map(({ name }) => name), session });
  table.campaign.lastActAt = table.now;
}
