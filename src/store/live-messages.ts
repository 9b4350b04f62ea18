import { and, eq, sql } from "drizzle-orm";
import type { Db } from "./database.ts";
import { liveMessages } from "./schema.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export type LiveMessageRow = typeof liveMessages.$inferSelect;

/** Where each check and fight is posted, so that its message can be edited long after its token has expired. */
export interface LiveMessages {
  get(serverId: string, key: string): LiveMessageRow | undefined;
  set(row: LiveMessageRow): void;
}

export function liveMessageQueries(db: Db): LiveMessages {
  const { serverId, key } = liveMessages;
  const get = reader(
    db
      .select()
      .from(liveMessages)
      .where(and(eq(serverId, slot("serverId")), eq(key, slot("key")))),
  );
  const moved = { messageId: sql`excluded.message_id`, at: sql`excluded.at` };
  const set = writer(
    db
      .insert(liveMessages)
      .values(slotsOf(liveMessages))
      .onConflictDoUpdate({ target: [serverId, key], set: moved }),
  );
  return { get: (serverId, key) => get.get({ serverId, key }), set: (row) => void set(row) };
}
