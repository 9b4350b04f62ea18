import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { PACKAGE_ROOT } from "../../src/package.ts";
import { megabytes, round } from "./figures.ts";
import { newDatabasePath, newWorld } from "./set-up.ts";
import { FAVOR_BOT, launch } from "./subject.ts";

const ENTRIES = 1_000_000;
/** A database that the first release wrote, with one campaign. */
const RELEASED = join(PACKAGE_ROOT, "test/fixtures/format-1/bot.sqlite");
const COPIED_TABLES = ["campaigns", "ties", "characters", "sessions", "entries", "macros", "rolls"];
/** The ids that must differ between the copies. */
const ID_COLUMNS = ["id", "server_id", "campaign_id", "place_id", "interaction_id"];

function stateOf(sqlite: Sqlite.Database): { entries: number; version: number } {
  const entries = Number(sqlite.prepare("select count(*) from entries").pluck().get());
  return { entries, version: Number(sqlite.pragma("user_version", { simple: true })) };
}

/** Repeats the released campaign, each time on a server of its own, until there are enough entries. */
function writeReleased(path: string): ReturnType<typeof stateOf> {
  copyFileSync(RELEASED, path);
  const sqlite = new Sqlite(path);
  sqlite.pragma("cache_size = -500000");
  const copies = Math.ceil(ENTRIES / stateOf(sqlite).entries) - 1;
  for (const table of COPIED_TABLES) {
    const columns = sqlite.prepare<[string], string>("select name from pragma_table_info(?)").pluck().all(table);
    const values = columns.map((name) => (ID_COLUMNS.includes(name) ? `"${name}" + copy * 1000000` : `"${name}"`));
    sqlite.exec(`with recursive copies(copy) as (select 1 union all select copy + 1 from copies limit ${copies})
      insert into ${table} select ${values} from copies cross join ${table}`);
  }
  const state = stateOf(sqlite);
  sqlite.close();
  return state;
}

export async function upgrade(): Promise<void> {
  const [world, path] = [await newWorld(1), newDatabasePath()];
  const before = writeReleased(path);
  const bytes = statSync(path).size;
  const start = performance.now();
  const subject = await launch(FAVOR_BOT, world, path);
  const seconds = (performance.now() - start) / 1000;
  const { cpuMs } = await subject.usage();
  await subject.stop();

  const sqlite = new Sqlite(path);
  const after = stateOf(sqlite);
  sqlite.close();
  if (after.entries !== before.entries) throw new Error(`${before.entries} entries became ${after.entries}.`);
  console.log(
    `Upgraded ${before.entries} entries (${megabytes(bytes)} MB) from version ${before.version} to ${after.version}: ` +
      `${round(seconds, 1)} s from launch to connected, with the backup, and ${round(cpuMs / 1000, 1)} s of CPU`,
  );
}
