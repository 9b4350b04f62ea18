import { and, eq, isNotNull, ne } from "drizzle-orm";
import type { Commit } from "./commits.ts";
import type { Db } from "./database.ts";
import { campaigns } from "./schema.ts";

export interface BoardId {
  serverId: string;
  campaignId: string;
}

export interface Posting {
  channelId: string;
  messageId: string;
}

export interface Board {
  posting: Posting | undefined;
  /** The last ledger entry that this drawing includes. */
  entry: number;
}

/** Where each campaign's board is posted, and how current it is. */
export interface Boards {
  /** Boards that changed after their last edit, as when the bot stopped in between. */
  stale(): BoardId[];
  /** Records that this message now shows the ledger up to `entry`. */
  shown(id: BoardId, posting: Posting, entry: number): Promise<void>;
  forget(id: BoardId): Promise<void>;
}

export function boardQueries(db: Db, commit: Commit): Boards {
  const of = ({ serverId, campaignId }: BoardId) => and(eq(campaigns.serverId, serverId), eq(campaigns.id, campaignId));
  const update = (id: BoardId, columns: Partial<typeof campaigns.$inferSelect>) =>
    commit(() => void db.update(campaigns).set(columns).where(of(id)).run());
  return {
    stale: () =>
      db
        .select({ serverId: campaigns.serverId, campaignId: campaigns.id })
        .from(campaigns)
        .where(and(isNotNull(campaigns.boardMessageId), ne(campaigns.boardEntry, campaigns.lastEntry)))
        .all(),
    shown: (id, { channelId, messageId }, boardEntry) =>
      update(id, { boardChannelId: channelId, boardMessageId: messageId, boardEntry }),
    forget: (id) => update(id, { boardChannelId: null, boardMessageId: null, boardEntry: null }),
  };
}
