import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { explain } from "./files.ts";
import { type MigrateOptions, migrate } from "./migrate.ts";

export type Db = BetterSQLite3Database & { $client: Sqlite.Database };

export async function openDatabase(path: string, options: MigrateOptions = {}): Promise<Db> {
  let sqlite: Sqlite.Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    // A long wait for a lock would cost every table its three seconds to answer.
    sqlite = new Sqlite(path, { timeout: 1500 });
    // Neither setting is saved in the file.
    sqlite.pragma("synchronous = FULL");
    sqlite.pragma("secure_delete = ON");
    await migrate(sqlite, options);
    sqlite.pragma("journal_mode = WAL");
    // Five times SQLite's default, so that a busy page is copied out of the log once for many writes.
    sqlite.pragma("wal_autocheckpoint = 5000");
    sqlite.pragma("foreign_keys = ON");
    return drizzle(sqlite);
  } catch (error) {
    sqlite?.close();
    throw explain(error, path);
  }
}

/** The disk, not the request, is at fault: it is full, read-only, locked or failing. */
export function isStorageFailure(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && /^SQLITE_(FULL|READONLY|IOERR|BUSY|CANTOPEN|CORRUPT)/.test(error.code);
}
