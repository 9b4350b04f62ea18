import { and, desc, eq, isNull, or, sql } from "drizzle-orm";
import type { Character } from "./characters.ts";
import type { Db } from "./database.ts";
import { rolls } from "./schema.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export type Roll = typeof rolls.$inferSelect;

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
  latest(search: RollSearch): Roll | undefined;
  /** Newest first, secret ones included. */
  recent(serverId: string, userId: string, count: number): Roll[];
  /** Removes the rolls that a user made, or that were made for their characters. */
  removeOf(serverId: string, userId: string, characters: Character[]): void;
}

export function rollQueries(db: Db): Rolls {
  const slots = slotsOf(rolls);
  const onServer = eq(rolls.serverId, slot("serverId"));
  const one = and(onServer, eq(rolls.id, slot("id")));
  const byUser = and(onServer, eq(rolls.userId, slot("userId")));
  const newestFirst = [desc(rolls.at), desc(sql`rowid`)];
  const add = writer(db, db.insert(rolls).values(slots));
  const get = reader(db, db.select().from(rolls).where(one));
  const { state, campaignId, character, messageId } = slots;
  const save = writer(db, db.update(rolls).set({ state, campaignId, character, messageId }).where(one));
  const recent = reader(
    db,
    db
      .select()
      .from(rolls)
      .where(byUser)
      .orderBy(...newestFirst)
      .limit(slot("count")),
  );
  const latest = reader(
    db,
    db
      .select()
      .from(rolls)
      .where(
        and(
          byUser,
          eq(rolls.channelId, slot("channelId")),
          or(eq(rolls.campaignId, slot("campaignId")), isNull(rolls.campaignId)),
          sql`d20 >= ${slot("d20")}`,
          sql`(${slot("number")} is null or character = ${slot("number")}
          or (character is null and user_id = ${slot("owner")}))`,
        ),
      )
      .orderBy(...newestFirst),
  );

  return {
    add: (roll) => void add(roll),
    get: (serverId, id) => get.get({ serverId, id }),
    save: (roll) => void save(roll),
    latest: ({ serverId, channelId, campaignId, userId, d20Only, character }) =>
      latest.get({
        serverId,
        channelId,
        campaignId,
        userId,
        d20: Number(d20Only),
        number: character?.number ?? null,
        owner: character?.userId ?? null,
      }),
    recent: (serverId, userId, count) => recent.all({ serverId, userId, count }),
    removeOf(serverId, userId, characters) {
      const theirs = characters.map((c) => and(eq(rolls.campaignId, c.campaignId), eq(rolls.character, c.number)));
      db.delete(rolls)
        .where(and(eq(rolls.serverId, serverId), or(eq(rolls.userId, userId), ...theirs)))
        .run();
    },
  };
}
