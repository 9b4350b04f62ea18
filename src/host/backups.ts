// The backup folder: how backups are named and found.
// A name gives the database, the time in UTC and the kind: favor-bot.sqlite.2030-01-31T120000000Z.daily.bak

import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { checkIntegrity, DamagedDatabase, explain } from "../store/files.ts";
import { UnusableDatabase } from "../store/migrate.ts";
import { restoreUsage, type Settings } from "./settings.ts";

export type BackupKind = "daily" | "manual" | "before-upgrade" | "before-restore" | "before-move" | "rescued";

export interface Backup {
  path: string;
  madeAt: number;
  kind: string;
  /** What follows ".bak": ".partial" for an unfinished backup, "-wal" for the log of a replaced database. */
  suffix: string;
}

/** Throws an UnusableDatabase unless the file is sound. */
export type Check = (path: string) => Promise<unknown>;

const AFTER_NAME = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)(\d{3})Z\.([a-z-]+)\.bak(.*)$/;

export function backupPath({ databasePath, backupFolder }: Settings, kind: BackupKind, now = Date.now()): string {
  // Windows allows no colon in a name.
  const stamp = new Date(now).toISOString().replace(/[:.]/g, "");
  return join(backupFolder, `${basename(databasePath)}.${stamp}.${kind}.bak`);
}

/** This database's files in the backup folder, newest first. The folder may also hold other files. */
export function listBackups({ databasePath, backupFolder }: Settings): Backup[] {
  const prefix = `${basename(databasePath)}.`;
  return namesIn(backupFolder)
    .filter((name) => name.startsWith(prefix))
    .sort()
    .reverse()
    .flatMap((name) => {
      const [, hour, minute, second, ms, kind, suffix = ""] = AFTER_NAME.exec(name.slice(prefix.length)) ?? [];
      const madeAt = Date.parse(`${hour}:${minute}:${second}.${ms}Z`);
      return kind && !Number.isNaN(madeAt) ? [{ path: join(backupFolder, name), madeAt, kind, suffix }] : [];
    });
}

function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  } catch (error) {
    throw explain(error, folder);
  }
}

/** The backups to rely on, newest first. What a restore replaced is left out, since it was never checked. */
export function finishedBackups(settings: Settings): Backup[] {
  return listBackups(settings).filter(({ kind, suffix }) => !suffix && kind !== "before-restore");
}

export async function isSound(path: string, check: Check): Promise<boolean> {
  try {
    await check(path);
    return true;
  } catch (error) {
    if (error instanceof UnusableDatabase) return false;
    throw error;
  }
}

export async function newestSoundBackup(
  settings: Settings,
  check: Check = checkIntegrity,
): Promise<Backup | undefined> {
  for (const backup of finishedBackups(settings)) if (await isSound(backup.path, check)) return backup;
  return undefined;
}

/** Runs `work` on the database. If that proves to be damaged, the error names the backup to restore. */
export async function withRestoreAdvice<T>(settings: Settings, work: () => Promise<T>, check?: Check): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof DamagedDatabase)) throw error;
    const backup = await newestSoundBackup(settings, check);
    const advice = backup
      ? `so stop the bot and run "${restoreUsage(settings)}" on the newest sound backup, ${backup.path}`
      : `and ${settings.backupFolder} has no sound backup, so check the path, or restore a copy from elsewhere`;
    throw new DamagedDatabase(`${settings.databasePath} is damaged or is not a database, ${advice}.`, { cause: error });
  }
}
