import { and, eq } from "drizzle-orm";
import type { Db } from "./database.ts";
import { erasures } from "./schema.ts";

export type Erasure = typeof erasures.$inferSelect;

export interface Erasures {
  begin(erasure: Erasure): void;
  finish(erasure: Erasure): void;
  unfinished(): Erasure[];
}

export function erasureQueries(db: Db): Erasures {
  return {
    begin: (erasure) => void db.insert(erasures).values(erasure).onConflictDoNothing().run(),
    finish: ({ serverId, userId }) =>
      void db
        .delete(erasures)
        .where(and(eq(erasures.serverId, serverId), eq(erasures.userId, userId)))
        .run(),
    unfinished: () => db.select().from(erasures).all(),
  };
}
