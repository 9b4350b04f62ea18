import { and, desc, eq, isNull, or, sql } from "drizzle-orm";
import type { RollState } from "../rules/roll.ts";
import type { Character } from "./characters.ts";
import type { Db } from "./database.ts";
import { currentRollState } from "./old-rolls.ts";
import { rolls } from "./schema.ts";
import { limitSlot, slot, slotsOf, tableReader, writer } from "./statements.ts";

type Row = typeof rolls.$inferSelect;
export type Roll = Omit<Row, "state"> & { state: RollState };

export interface RollSearch {
  serverId: string;
  channelId: string;
  campaignId: string;
  userId: string;
  d20Only: boolean;
  /** Only rolls made for this character, or by its player before they had one. */
  character: Character | undefined;
}

export interface Rolls {
  add(roll: Roll): void;
  get(serverId: string, id: string): Roll | undefined;
  save(roll: Roll): void;
  /** The latest that one user made. */
  latest(search: RollSearch): Roll | undefined;
  /** The latest that anyone else made for one of this user's characters, after `since` or else among the channel's last 200. */
  latestMadeFor(search: RollSearch, since: number | undefined): Roll | undefined;
  /** Newest first, secret ones included. */
  recent(serverId: string, userId: string, count: number): Roll[];
  /** Newest first, secret ones included. */
  inChannel(serverId: string, channelId: string, count: number): Roll[];
  /** Removes the rolls that a user made, or that were made for their characters. */
  removeOf(serverId: string, userId: string, characters: Character[]): void;
}

function rollOf(row: Row): Roll {
  return Object.assign(row, { state: currentRollState(row.state) });
}

export function rollQueries(db: Db): Rolls {
  const slots = slotsOf(rolls);
  const onServer = eq(rolls.serverId, slot("serverId"));
  const one = and(onServer, eq(rolls.id, slot("id")));
  const byUser = and(onServer, eq(rolls.userId, slot("userId")));
  const inChannel = and(onServer, eq(rolls.channelId, slot("channelId")));
  const newest = (...conditions: Parameters<typeof and>) =>
    tableReader(
      rolls,
      db
        .select()
        .from(rolls)
        .where(and(...conditions))
        .orderBy(desc(rolls.at), desc(sql`rowid`))
        .limit(limitSlot("count")),
    );
  const add = writer(db.insert(rolls).values(slots));
  const get = tableReader(rolls, db.select().from(rolls).where(one));
  const { state, campaignId, character, messageId } = slots;
  const save = writer(db.update(rolls).set({ state, campaignId, character, messageId }).where(one));
  const recent = newest(byUser);
  const recentHere = newest(inChannel);
  const latest = newest(
    byUser,
    // The plus sign keeps SQLite on the player's index, which is bounded, and off the channel's.
    sql`+channel_id = ${slot("channelId")} and d20 >= ${slot("d20")}`,
    or(eq(rolls.campaignId, slot("campaignId")), isNull(rolls.campaignId)),
    sql`(${slot("number")} is null or character = ${slot("number")} or (character is null and user_id = ${slot("owner")}))`,
  );
  const madeFor = newest(
    inChannel,
    sql`at >= coalesce(${slot("since")}, (select at from rolls where server_id = ${slot("serverId")} and channel_id = ${slot("channelId")}
      order by at desc limit 1 offset 199), 0)`,
    sql`user_id != ${slot("userId")} and campaign_id = ${slot("campaignId")} and d20 >= ${slot("d20")}`,
    sql`(${slot("number")} is null or character = ${slot("number")})`,
    sql`exists (select 1 from characters where characters.campaign_id = rolls.campaign_id
      and characters.number = rolls.character and characters.user_id = ${slot("userId")})`,
  );
  const valuesOf = ({ serverId, channelId, campaignId, userId, d20Only, character }: RollSearch, since?: number) => ({
    since: since ?? null,
    serverId,
    channelId,
    campaignId,
    userId,
    d20: Number(d20Only),
    number: character?.number ?? null,
    owner: character?.userId ?? null,
    count: 1,
  });
  return {
    add: (roll) => void add(roll),
    get: (serverId, id) => get.all({ serverId, id }).map(rollOf)[0],
    save: (roll) => void save(roll),
    latest: (search) => latest.all(valuesOf(search)).map(rollOf)[0],
    latestMadeFor: (search, since) => madeFor.all(valuesOf(search, since)).map(rollOf)[0],
    recent: (serverId, userId, count) => recent.all({ serverId, userId, count }).map(rollOf),
    inChannel: (serverId, channelId, count) => recentHere.all({ serverId, channelId, count }).map(rollOf),
    removeOf(serverId, userId, characters) {
      const theirs = characters.map((c) => and(eq(rolls.campaignId, c.campaignId), eq(rolls.character, c.number)));
      db.delete(rolls)
        .where(and(eq(rolls.serverId, serverId), or(eq(rolls.userId, userId), ...theirs)))
        .run();
    },
  };
}
