import { eq, sql } from "drizzle-orm";
import type { Db } from "./database.ts";
import { campaigns, characters } from "./schema.ts";

export interface Player {
  userId: string;
  playerName: string;
  characterName: string;
}

/** Everyone with a character on a server, once for each character. */
export function playersOn(db: Db, serverId: string): Player[] {
  return db
    .select({ userId: characters.userId, playerName: characters.playerName, characterName: characters.name })
    .from(characters)
    .innerJoin(campaigns, eq(campaigns.id, characters.campaignId))
    .where(eq(campaigns.serverId, serverId))
    .all();
}

/** The ids of the rolls that others made for a user's characters. It reads the server's rolls, so it belongs in a job. */
export function rollsMadeFor(db: Db, serverId: string, userId: string): string[] {
  return db
    .values<[string]>(sql`select id from rolls where server_id = ${serverId} and user_id != ${userId}
      and exists (select 1 from characters where characters.campaign_id = rolls.campaign_id
        and characters.number = rolls.character and characters.user_id = ${userId})`)
    .flat();
}

/** The numbers of the sessions in which any of these characters pressed I'm playing. */
export function sessionsJoinedBy(db: Db, campaignId: string, numbers: number[]): number[] {
  return db
    .values<[number]>(sql`select number from sessions where campaign_id = ${campaignId}
      and exists (select 1 from json_each(joined) where value in ${numbers})`)
    .flat();
}
