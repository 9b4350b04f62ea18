// A row in `departures` starts the wait after which a server's data is erased. A server has one whenever the bot is
// not a member of it: either it removed the bot, or it added only the commands. Each use of a command restarts the wait.

import { eq, max, sql } from "drizzle-orm";
import type { Db } from "./database.ts";
import { campaigns, departures } from "./schema.ts";
import { isOnShards, type Shards } from "./shards.ts";

/** Starts the wait before a server's data is erased. A wait already running keeps its date. */
export function markRemoved(db: Db, serverId: string, at: number): void {
  db.insert(departures).values({ serverId, at }).onConflictDoNothing().run();
}

/** Records that a server without the bot was still alive at this time. The wait then runs from no earlier than that. */
export function markAlive(db: Db, serverId: string, at: number): void {
  db.insert(departures)
    .values({ serverId, at })
    .onConflictDoUpdate({ target: departures.serverId, set: { at: sql`max(${departures.at}, ${at})` } })
    .run();
}

export function markJoined(db: Db, serverId: string): void {
  db.delete(departures).where(eq(departures.serverId, serverId)).run();
}

/**
 * Catches up with what happened while the bot was down. `present` is every server that these shards are in,
 * those in an outage included. Returns how many servers were newly found to lack the bot.
 */
export function markPresent(db: Db, present: string[], shards: Shards, at: number): number {
  const here = new Set(present);
  const waits = db.select().from(departures).all();
  const waitingSince = new Map(waits.map((wait) => [wait.serverId, wait.at]));
  for (const { serverId } of waits) if (here.has(serverId)) markJoined(db, serverId);

  const absent = db
    .select({ serverId: campaigns.serverId, lastActAt: max(campaigns.lastActAt) })
    .from(campaigns)
    .groupBy(campaigns.serverId)
    .all()
    .filter(({ serverId }) => !here.has(serverId) && isOnShards(serverId, shards));
  for (const { serverId, lastActAt } of absent) {
    const since = waitingSince.get(serverId);
    if (since === undefined) markRemoved(db, serverId, at);
    // Version 0.1.0 let the wait run on while a server played, so its last act may be later than the wait's date.
    else if (lastActAt !== null && lastActAt > since && lastActAt <= at) markAlive(db, serverId, lastActAt);
  }
  return absent.filter(({ serverId }) => !waitingSince.has(serverId)).length;
}
