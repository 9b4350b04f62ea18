// Moves servers from one database to another, for when shards are split between processes.
import type Sqlite from "better-sqlite3";
import { getTableColumns, getTableName } from "drizzle-orm";
import type { Db } from "./database.ts";
import * as schema from "./schema.ts";
import { isOnShards, type Shards } from "./shards.ts";

export interface Moved {
  /** Servers with a campaign that were moved. */
  moved: number;
  /** Servers with a campaign that belong to other shards. */
  left: number;
  /** Servers that have campaigns in both databases. They stay as they are in each. */
  clashes: string[];
}

// Read from the schema, so that a new table cannot be forgotten.
const TABLES = Object.values(schema).map((table) => ({ name: getTableName(table), columns: getTableColumns(table) }));
const OF_SERVERS = TABLES.filter(({ name, columns }) => "serverId" in columns && name !== "campaigns");
const OF_CAMPAIGNS = TABLES.filter(({ columns }) => "campaignId" in columns && !("serverId" in columns));

/** Takes these shards' servers out of the database at `from`. Both must be of this version, and otherwise unused. */
export function moveServers({ $client: sqlite }: Db, from: string, shards: Shards): Moved {
  sqlite.prepare("attach ? as source").run(from);
  try {
    // In WAL mode a commit is atomic for each file, but not for the two together.
    sqlite.pragma("journal_mode = DELETE");
    sqlite.pragma("source.synchronous = FULL");
    return sqlite.transaction(() => moveRows(sqlite, shards)).exclusive();
  } finally {
    sqlite.pragma("journal_mode = WAL");
    sqlite.exec("detach source");
  }
}

function moveRows(sqlite: Sqlite.Database, shards: Shards): Moved {
  const serversIn = (database: string) =>
    sqlite.prepare(`select distinct server_id from ${database}.campaigns`).pluck().all() as string[];
  const [offered, held] = [serversIn("source"), new Set(serversIn("main"))];
  const ours = offered.filter((id) => isOnShards(id, shards));
  const clashes = ours.filter((id) => held.has(id));
  sqlite.function("is_moving", (id: string) => Number(isOnShards(id, shards) && !clashes.includes(id)));

  // In rowid order, which tells which campaign or roll came first.
  const copy = (insert: string, table: string, rows: string) =>
    sqlite.exec(`${insert} into main.${table} select * from source.${table} where ${rows} order by rowid`);
  const moving = "is_moving(server_id)";
  copy("insert", "campaigns", moving);
  for (const { name } of OF_CAMPAIGNS) {
    copy("insert", name, `campaign_id in (select id from source.campaigns where ${moving})`);
  }
  for (const { name } of OF_SERVERS) {
    copy("insert or ignore", name, moving);
    sqlite.exec(`delete from source.${name} where ${moving}`);
  }
  // A receipt names no server, so both databases keep them all.
  copy("insert or ignore", "receipts", "true");
  sqlite.exec(`delete from source.campaigns where ${moving}`);
  return { moved: ours.length - clashes.length, left: offered.length - ours.length, clashes };
}
