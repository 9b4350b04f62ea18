import { and, desc, eq, or, sql } from "drizzle-orm";
import type { Db } from "./database.ts";
import { prompts } from "./schema.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export type Prompt = typeof prompts.$inferSelect;

/** What waits for an answer. */
export interface Prompts {
  add(prompt: Prompt): void;
  get(serverId: string, id: string): Prompt | undefined;
  /** Newest first. */
  recent(serverId: string, userId: string, count: number): Prompt[];
  remove(prompt: Prompt): void;
  /** Removes the prompts that a user was asked, or that name them. */
  removeOf(serverId: string, userId: string): void;
}

export function promptQueries(db: Db): Prompts {
  const one = and(eq(prompts.serverId, slot("serverId")), eq(prompts.id, slot("id")));
  const add = writer(db.insert(prompts).values(slotsOf(prompts)));
  const get = reader(db.select().from(prompts).where(one));
  const remove = writer(db.delete(prompts).where(one));
  return {
    add: (prompt) => void add(prompt),
    get: (serverId, id) => get.get({ serverId, id }),
    recent: (serverId, userId, count) =>
      db
        .select()
        .from(prompts)
        .where(and(eq(prompts.serverId, serverId), eq(prompts.userId, userId)))
        .orderBy(desc(sql`rowid`))
        .limit(count)
        .all(),
    remove: (prompt) => void remove(prompt),
    removeOf(serverId, userId) {
      const named = sql`instr(state, ${JSON.stringify(userId)})`;
      db.delete(prompts)
        .where(and(eq(prompts.serverId, serverId), or(eq(prompts.userId, userId), named)))
        .run();
    },
  };
}
