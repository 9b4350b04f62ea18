import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { counted } from "../core/text.ts";
import { backUpFile, restore } from "../store/backup.ts";
import { checkIntegrity, explain, requireUnused } from "../store/files.ts";
import { moveServers } from "../store/move.ts";
import { EVERY_SERVER } from "../store/shards.ts";
import type { Store } from "../store/store.ts";
import { backupPath, newestSoundBackup, withRestoreAdvice } from "./backups.ts";
import { openBackedUp } from "./open-store.ts";
import { Problem } from "./problem.ts";
import { restoreUsage, type Settings } from "./settings.ts";

export async function backupCommand(settings: Settings, file: string | undefined): Promise<void> {
  const { databasePath } = settings;
  if (!existsSync(databasePath)) {
    throw new Problem(
      `There is no database at ${databasePath}, so check DATABASE_PATH (--local means the local table's).`,
    );
  }
  let target = file === undefined ? backupPath(settings, "manual") : resolve(file);
  if (existsSync(target) && statSync(target).isDirectory()) {
    target = backupPath({ ...settings, backupFolder: target }, "manual");
  }
  if (existsSync(target)) throw new Problem(`${target} already exists, so choose another name.`);
  const campaigns = await withRestoreAdvice(settings, () => backUpFile(databasePath, target));
  console.log(`Backed up ${counted(campaigns, "campaign")} to ${target}`);
}

export async function restoreCommand(settings: Settings, file: string | undefined): Promise<void> {
  if (file === undefined) {
    const newest = await newestSoundBackup(settings);
    const hint = newest
      ? `the newest sound one is ${newest.path}`
      : `there is no sound one in ${settings.backupFolder}`;
    throw new Problem(`Name the backup, as in "${restoreUsage(settings)} FILE" (${hint}).`);
  }
  requireDifferent(file, settings, "name a backup");
  const keepAt = backupPath(settings, "before-restore");
  const { campaigns, replaced } = await restore(resolve(file), settings.databasePath, keepAt);
  console.log(`Restored ${counted(campaigns, "campaign")} to ${settings.databasePath}`);
  if (replaced) console.log(`What it replaced is kept at ${keepAt}`);
}

export async function moveCommand(settings: Settings, file: string | undefined): Promise<void> {
  if (file === undefined) throw new Problem('Name the database to take servers from, as in "favor-bot move FILE".');
  requireDifferent(file, settings, "name the database that the servers are in now");
  const source = { ...settings, databasePath: resolve(file) };
  await checkIntegrity(source.databasePath);
  for (const { databasePath } of [source, settings]) if (existsSync(databasePath)) requireUnused(databasePath);
  (await openToMove(source)).close();
  const store = await openToMove(settings);
  try {
    const { moved, left, clashes } = moveServers(store.db, source.databasePath, settings.shards ?? EVERY_SERVER);
    console.log(`Moved ${counted(moved, "server")} to ${settings.databasePath}`);
    console.log(`Left ${counted(left, "server")} of other shards in ${source.databasePath}`);
    if (clashes.length > 0) {
      throw new Problem(
        `Some servers have campaigns in both databases and were not moved (${clashes.join(", ")}), ` +
          "so have their GMs export and delete the newer campaigns, and move again.",
      );
    }
  } catch (error) {
    throw explain(error, settings.databasePath);
  } finally {
    store.close();
  }
}

async function openToMove(settings: Settings): Promise<Store> {
  if (existsSync(settings.databasePath)) await backUpFile(settings.databasePath, backupPath(settings, "before-move"));
  return openBackedUp(settings);
}

function requireDifferent(file: string, { databasePath }: Settings, advice: string): void {
  if (existsSync(file) && existsSync(databasePath) && realpathSync(file) === realpathSync(databasePath)) {
    throw new Problem(`${file} is this bot's own database, so ${advice}.`);
  }
}
