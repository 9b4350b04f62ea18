// Checks and fights. Each is numbered by the ledger entry that began it.
import { and, desc, eq, sql } from "drizzle-orm";
import type { Db } from "./database.ts";
import { checks, fights } from "./schema.ts";
import { limitSlot, reader, slot, slotsOf, writer } from "./statements.ts";

export type Check = typeof checks.$inferSelect;
export type Fight = typeof fights.$inferSelect;

export interface Encounters<Row> {
  get(campaignId: string, number: number): Row | undefined;
  /** The last one that began in this channel, open or not. */
  latestIn(campaignId: string, channelId: string): Row | undefined;
  /** Newest first. */
  recentIn(campaignId: string, channelId: string, count: number): Row[];
  /** Oldest first. */
  all(campaignId: string): Row[];
  /** Those that this user takes part in. */
  naming(campaignId: string, userId: string): Row[];
  add(row: Row): void;
  save(row: Row): void;
  remove(row: Row): void;
}

function queries<Row extends Check | Fight>(db: Db, table: typeof checks | typeof fights): Encounters<Row> {
  const slots = slotsOf(table);
  const inCampaign = eq(table.campaignId, slot("campaignId"));
  const one = and(inCampaign, eq(table.number, slot("number")));
  const select = () => db.select().from(table);
  const get = reader(select().where(one));
  const latest = reader(
    select()
      .where(and(inCampaign, eq(table.channelId, slot("channelId"))))
      .orderBy(desc(table.number))
      .limit(limitSlot("count")),
  );
  const all = reader(select().where(inCampaign).orderBy(table.number));
  const add = writer(db.insert(table).values(slots));
  const save = writer(db.update(table).set({ closedBy: slots.closedBy, at: slots.at, state: slots.state }).where(one));
  const remove = writer(db.delete(table).where(one));
  return {
    get: (campaignId, number) => get.get({ campaignId, number }) as Row | undefined,
    latestIn: (campaignId, channelId) => latest.get({ campaignId, channelId, count: 1 }) as Row | undefined,
    recentIn: (campaignId, channelId, count) => latest.all({ campaignId, channelId, count }) as Row[],
    all: (campaignId) => all.all({ campaignId }) as Row[],
    naming: (campaignId, userId) =>
      select()
        .where(and(inCampaign, sql`instr(state, ${JSON.stringify(userId)})`))
        .all({ campaignId }) as Row[],
    add: (row) => void add(row),
    save: (row) => void save(row),
    remove: (row) => void remove(row),
  };
}

export function checkQueries(db: Db): Encounters<Check> {
  return queries(db, checks);
}

export function fightQueries(db: Db): Encounters<Fight> {
  return queries(db, fights);
}
