import { join } from "node:path";
import type Sqlite from "better-sqlite3";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { PACKAGE_ROOT } from "../package.ts";

/** "FAVR": tells our files from other programs' databases. */
const APPLICATION_ID = 0x46415652;

export interface MigrateOptions {
  folder?: string;
  /** Awaited before a database that holds data is changed. */
  beforeMigrating?: (sqlite: Sqlite.Database, version: number) => Promise<void>;
}

/** A file that must not be opened. The message says what to do. */
export class UnusableDatabase extends Error {}

/** Each migration's statements, oldest first. */
export function readMigrations(folder: string = join(PACKAGE_ROOT, "migrations")): string[][] {
  return readMigrationFiles({ migrationsFolder: folder }).map((migration) => migration.sql);
}

/** How many migrations the database has had. Throws for one that is newer than `known`, or not ours. */
export function versionOf(sqlite: Sqlite.Database, known: number): number {
  const { version, owner, tables } = sqlite
    .prepare(
      `select user_version as version, application_id as owner, (select count(*) from sqlite_schema where name not glob '_litestream_*') as tables
       from pragma_user_version, pragma_application_id`,
    )
    .get() as { version: number; owner: number; tables: number };
  if (tables > 0 && owner !== APPLICATION_ID) {
    throw new UnusableDatabase(
      `${sqlite.name} belongs to another program, so point DATABASE_PATH at a different file.`,
    );
  }
  if (version > known) {
    throw new UnusableDatabase(`${sqlite.name} was written by a newer favor-bot, so upgrade this one to open it.`);
  }
  return version;
}

/**
 * Drizzle's own runner is not used: it leaves foreign keys on, so rebuilding a table deletes its children,
 * and it neither refuses a newer database nor keeps a second process out.
 */
export async function migrate(sqlite: Sqlite.Database, { folder, beforeMigrating }: MigrateOptions): Promise<void> {
  const migrations = readMigrations(folder);
  const version = versionOf(sqlite, migrations.length);
  if (version === migrations.length) return;
  if (version > 0) await beforeMigrating?.(sqlite, version);

  // This pragma does nothing inside a transaction.
  sqlite.pragma("foreign_keys = OFF");
  const apply = sqlite.transaction(() => {
    // Read again under the lock: another process may have got here first.
    for (const statement of migrations.slice(versionOf(sqlite, migrations.length)).flat()) sqlite.exec(statement);
    if (sqlite.prepare("pragma foreign_key_check").get()) {
      throw new UnusableDatabase(`Upgrading ${sqlite.name} would lose data, so it is unchanged: please report this.`);
    }
    sqlite.pragma(`application_id = ${APPLICATION_ID}`);
    sqlite.pragma(`user_version = ${migrations.length}`);
  });
  apply.immediate();
}
