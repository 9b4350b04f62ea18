import { and, desc, eq, getTableColumns, gt, gte, lt, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "./database.ts";
import { entries } from "./schema.ts";
import type { Session } from "./sessions.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export type NewEntry = typeof entries.$inferSelect;
export type Entry = NewEntry & { undoneBy: number | null };

export interface HistoryFilter {
  /** Only entries older than this one. */
  before?: number | undefined;
  session?: number | undefined;
  /** Entries that this user made or is named in, or that concern these characters. */
  player?: { userId: string; characters: number[] } | undefined;
}

export interface Ledger {
  append(entry: NewEntry): void;
  get(campaignId: string, number: number): Entry | undefined;
  /** Oldest first. */
  after(campaignId: string, number: number): Entry[];
  /** Oldest first. */
  ofSession(session: Session): Entry[];
  /** Newest first. */
  latest(campaignId: string, count: number, filter?: HistoryFilter): Entry[];
  /** Newest first: the entries of these kinds that still stand, by anyone or by one user. */
  standing(campaignId: string, count: number, kinds: readonly string[], actorId?: string): Entry[];
  /** When each character last went from no Favor Die to holding one, before this entry. */
  diceGainedAt(campaignId: string, before: number): Map<number, number>;
  /** For erasing personal data only. */
  rewrite(entry: NewEntry): void;
}

// Drizzle leaves column names unqualified in a single-table query, so the subquery is spelled out.
const undoneBy = sql<number | null>`(select undo.number from entries as undo
  where undo.campaign_id = entries.campaign_id and undo.undoes = entries.number)`;

export function ledgerQueries(db: Db): Ledger {
  const inCampaign = eq(entries.campaignId, slot("campaignId"));
  const one = and(inCampaign, eq(entries.number, slot("number")));
  const select = (...conditions: (SQL | undefined)[]) =>
    db
      .select({ ...getTableColumns(entries), undoneBy })
      .from(entries)
      .where(and(inCampaign, ...conditions));
  const { actorId, actorName, deed, changes } = slotsOf(entries);
  const append = writer(db, db.insert(entries).values(slotsOf(entries)));
  const rewrite = writer(db, db.update(entries).set({ actorId, actorName, deed, changes }).where(one));
  const get = reader(db, select(eq(entries.number, slot("number"))));
  const after = reader(db, select(gt(entries.number, slot("number"))).orderBy(entries.number));
  const ofSession = reader(
    db,
    select(gte(entries.number, slot("firstEntry")), eq(entries.session, slot("number"))).orderBy(entries.number),
  );
  const newest = (campaignId: string, count: number, ...conditions: (SQL | undefined)[]) =>
    select(...conditions)
      .orderBy(desc(entries.number))
      .limit(count)
      .all({ campaignId });

  return {
    append: (entry) => void append(entry),
    rewrite: (entry) => void rewrite(entry),
    get: (campaignId, number) => get.get({ campaignId, number }),
    after: (campaignId, number) => after.all({ campaignId, number }),
    ofSession: (session) => ofSession.all(session),
    latest: (campaignId, count, { before, session, player } = {}) =>
      newest(
        campaignId,
        count,
        before === undefined ? undefined : lt(entries.number, before),
        session === undefined ? undefined : eq(entries.session, session),
        player &&
          or(
            eq(entries.actorId, player.userId),
            sql`deed ->> '$.who.id' = ${player.userId}`,
            sql`exists (select 1 from json_each(deed, '$.characters') where value in ${player.characters})`,
          ),
      ),
    standing: (campaignId, count, kinds, actor) =>
      newest(
        campaignId,
        count,
        actor === undefined ? undefined : eq(entries.actorId, actor),
        sql`deed ->> 'kind' in ${kinds} and deed ->> 'selfOpened' is not true and ${undoneBy} is null`,
      ),
    diceGainedAt: (campaignId, before) =>
      new Map(
        db.values<[number, number]>(sql`
          select value ->> 'character', max(at) from entries, json_each(changes)
          where campaign_id = ${campaignId} and number < ${before} and undoes is null
            and value ->> 'field' = 'steps' and value ->> 'before' = 0 and ${undoneBy} is null
          group by 1`),
      ),
  };
}
