import { LIMITS } from "../core/limits.ts";
import { refusal } from "../core/refusal.ts";
import { gainPoints, type PointsSystem } from "../rules/points.ts";
import type { Character } from "../store/characters.ts";
import type { Entry } from "../store/ledger.ts";
import type { Session } from "../store/sessions.ts";
import { requireGm } from "./gms.ts";
import { numbered, numbersOf, present } from "./party.ts";
import { type Edit, record, stands } from "./record.ts";
import { rulesOf, type Table } from "./table.ts";

const IDLE_MS = 12 * 60 * 60 * 1000;

export function openSession({ store, campaign }: Table): Session | undefined {
  return store.sessions.get(campaign.id, campaign.sessionsEnded + 1);
}

export function standingIn({ store }: Table, session: Session): Entry[] {
  return store.ledger.ofSession(session).filter(stands);
}

/** The characters that these entries gave a starting point. */
export function startersIn(table: Table, entries: Entry[]): Character[] {
  return entries
    .flatMap(({ deed }) => (deed.kind === "start" || deed.kind === "arrive" ? deed.characters : []))
    .flatMap((number) => numbered(table, number) ?? []);
}

function startingSystem({ campaign }: Table): PointsSystem | undefined {
  const { points } = rulesOf(campaign);
  return points?.startingPoints ? points : undefined;
}

function startingPoint(system: PointsSystem, character: Character): Edit {
  return [character, gainPoints(system, character, system.startingPoints)];
}

function open(table: Table, title: string | undefined, selfOpened: boolean): Session {
  const { campaign } = table;
  if (campaign.sessionsEnded >= LIMITS.sessions) {
    throw refusal`${campaign.name} has had its ${LIMITS.sessions} sessions. To play on with every balance, a GM runs \`/campaign export\`, then \`/campaign import\` with history off.`;
  }
  const session: Session = {
    campaignId: campaign.id,
    number: campaign.sessionsEnded + 1,
    title: title ?? null,
    openedAt: table.now,
    endedAt: null,
    selfOpened,
    reminded: false,
    firstEntry: campaign.lastEntry + 1,
  };
  table.store.sessions.add(session);
  campaign.lastActAt = table.now;
  const system = startingSystem(table);
  const starters = system ? present(table) : [];
  const deed = { kind: "start", selfOpened, ruleset: system?.id, characters: numbersOf(starters) } as const;
  record(table, deed, system && starters.map((character) => startingPoint(system, character)));
  return session;
}

/** Comes before every award, pass and spend, because sessions never block play. */
export function beginAct(table: Table): void {
  if (openSession(table)) remindIfIdle(table);
  else
    table.asides.push({ kind: "opened", session: open(table, undefined, true).number, system: startingSystem(table) });
  table.campaign.lastActAt = table.now;
}

export function isIdle({ campaign, now }: Table): boolean {
  return rulesOf(campaign).points !== undefined && now - campaign.lastActAt >= IDLE_MS;
}

export function remindIfIdle(table: Table): void {
  const session = isIdle(table) ? openSession(table) : undefined;
  if (!session || session.reminded) return;
  table.store.sessions.save({ ...session, reminded: true });
  table.asides.push({ kind: "idle", campaign: table.campaign, session: session.number });
}

/** Gives the starting point to each player at the table who has not had it this session. */
export function welcome(table: Table): void {
  const system = startingSystem(table);
  const session = system && openSession(table);
  if (!system || !session) return;
  // Undone entries count, or a point that the GM took back would return with the next newcomer.
  const served = new Set(startersIn(table, table.store.ledger.ofSession(session)).map(({ userId }) => userId));
  const characters = present(table).filter(({ userId }) => !served.has(userId));
  if (characters.length === 0) return;
  const edits = characters.map((character) => startingPoint(system, character));
  record(table, { kind: "arrive", ruleset: system.id, characters: numbersOf(characters) }, edits);
  table.asides.push({ kind: "arrived", characters, system });
}

/** The open session that `/session start` must ask about: any but one that opened by itself and has seen no spend. */
export function sessionUnderWay(table: Table): Session | undefined {
  const session = openSession(table);
  if (!session?.selfOpened) return session;
  return standingIn(table, session).some(({ deed }) => deed.kind === "spend") ? session : undefined;
}

/** Opens the next session, or takes up the open one with no second starting point. */
export function startSession(table: Table, title: string | undefined): Session {
  requireGm(table, "start a session");
  const found = openSession(table);
  if (!found) return open(table, title, false);
  const session = { ...found, title: title ?? found.title, selfOpened: false };
  table.store.sessions.save(session);
  table.campaign.lastActAt = table.now;
  table.store.campaigns.saveProgress(table.campaign);
  table.changed.add(table.campaign);
  return session;
}
