import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Store } from "../store/store.ts";
import { upkeep } from "../store/upkeep.ts";
import { inChildProcess } from "./backup-tasks.ts";
import { clearBackupFailure, noteBackupFailure } from "./backup-warning.ts";
import { DailyBackups } from "./daily-backups.ts";
import type { Settings } from "./settings.ts";

const HOUR = 3_600_000;

export interface Housekeeping {
  store: Store;
  settings: Settings;
  log: Logger;
  mayErase(serverId: string): boolean;
  signal: AbortSignal;
}

/** Prunes and backs up, now and every hour. Resolves once stopped. A failure is logged, and tried again. */
export async function runHousekeeping({ store, settings, log, mayErase, signal }: Housekeeping): Promise<void> {
  const backups = new DailyBackups(settings, inChildProcess(signal));
  const report = (what: string) => (err: unknown) => signal.aborted || log.error({ err }, what);

  async function prune(): Promise<void> {
    const rows = await upkeep(store, { now: Date.now(), mayErase, signal });
    if (rows > 0) log.info({ rows }, "Pruned old data");
  }

  async function backUp(): Promise<void> {
    try {
      const path = await backups.run(Date.now());
      await clearBackupFailure(settings);
      if (path) log.info({ path }, "Made the daily backup");
    } catch (err) {
      if (signal.aborted) return;
      const reason = (err as Error).message;
      await noteBackupFailure(settings, reason).catch(report("Could not tell health checks that the backup failed"));
      log.error({ err }, `The daily backup failed, and is tried again in an hour. ${reason}`);
    }
  }

  while (!signal.aborted) {
    await prune().catch(report("Pruning failed, and is tried again in an hour"));
    await backUp();
    await sleep(HOUR, undefined, { signal }).catch(report("The wait for the next hour failed"));
  }
}
