import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { counted } from "../core/text.ts";
import { ConnectError, checkToken } from "../discord/application.ts";
import { checkIntegrity, explain } from "../store/files.ts";
import { UnusableDatabase } from "../store/migrate.ts";
import { listBackups } from "./backups.ts";
import { Problem } from "./problem.ts";
import { forLocalTable, requireToken, type Settings } from "./settings.ts";

/** Runs every check, so that one fault does not hide the next. It changes nothing, and never opens the gateway. */
export async function doctor(settings: Settings): Promise<void> {
  const { shards } = settings;
  const checks: Record<string, () => string | Promise<string>> = {
    Settings: () =>
      `valid, with ${shards ? `shards ${shards.ids.join(",")} of ${shards.count}` : "automatic sharding"}`,
    Token: () => describeToken(settings),
    Database: () => describeDatabase(settings),
    "Local table": () => describeDatabase(forLocalTable(settings)),
    Backups: () => describeBackups(settings),
  };
  let faults = 0;
  for (const [name, check] of Object.entries(checks)) {
    try {
      console.log(`ok    ${name}: ${await check()}`);
    } catch (error) {
      if (!(error instanceof Problem || error instanceof ConnectError || error instanceof UnusableDatabase))
        throw error;
      console.log(`FAIL  ${name}: ${error.message}`);
      faults++;
    }
  }
  if (faults > 0)
    throw new Problem(`${counted(faults, "check")} failed, so follow the advice above and run this again.`);
}

async function describeToken(settings: Settings): Promise<string> {
  const { name, inviteUrl } = await checkToken({ token: requireToken(settings), apiUrl: settings.apiUrl });
  return `accepted for ${name}. Invite it with ${inviteUrl}`;
}

async function describeDatabase({ databasePath }: Settings): Promise<string> {
  requireWritable(databasePath);
  requireWritable(dirname(databasePath));
  if (!existsSync(databasePath)) return `${databasePath} will be made when it is first needed`;
  return `${databasePath} is sound, with ${counted(await checkIntegrity(databasePath), "campaign")}`;
}

async function describeBackups(settings: Settings): Promise<string> {
  requireWritable(`${settings.backupFolder}/.`);
  const backups = listBackups(settings).filter(({ whole }) => whole);
  // What a restore replaced may well be damaged.
  const newest = backups.find(({ kind }) => kind !== "before-restore");
  if (!newest) return `none yet in ${settings.backupFolder}`;
  await checkIntegrity(newest.path);
  return `${backups.length} kept, and the newest is sound: ${newest.path}`;
}

/** A path that does not exist yet needs a folder where it can be made. */
function requireWritable(path: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    if (!missing || dirname(path) === path) throw explain(error, path);
    requireWritable(dirname(path));
  }
}
