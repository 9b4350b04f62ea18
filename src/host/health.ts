// The running bot touches a file every few seconds, and `health` looks at that file's age.
// Unlike a port, this needs nothing configured or exposed, and a bot that hangs fails the check by itself.

import { rmSync, statSync, writeFileSync } from "node:fs";
import type { Logger } from "pino";
import { backupWarning } from "./backup-warning.ts";
import { Problem } from "./problem.ts";
import type { Settings } from "./settings.ts";

const HEARTBEAT_EVERY = 5000;
const STALE_AFTER = 30_000;
/** Docker runs `health` twice a minute, so it leaves the check of a larger backup to the bot and to `--strict`. */
const QUICK_CHECK_BYTES = 20 * 2 ** 20;

function heartbeatPath({ databasePath }: Settings): string {
  return `${databasePath}.health`;
}

/** Keeps the file fresh while the bot is healthy. Returns what stops it. */
export function startHeartbeat(settings: Settings, healthy: () => boolean, log: Logger): () => void {
  const beat = (up: boolean) => {
    try {
      if (up) writeFileSync(heartbeatPath(settings), "");
      else rmSync(heartbeatPath(settings), { force: true });
    } catch (err) {
      log.debug({ err }, "The health file cannot be written, so health checks will fail");
    }
  };
  beat(healthy());
  const timer = setInterval(() => beat(healthy()), HEARTBEAT_EVERY);
  return () => {
    clearInterval(timer);
    beat(false);
  };
}

export function checkHeartbeat(settings: Settings): void {
  const beatAt = statSync(heartbeatPath(settings), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - beatAt > STALE_AFTER) {
    const fault = `No bot on ${settings.databasePath} is connected to Discord and able to save`;
    throw new Problem(`${fault}, so start it or read its log.`);
  }
}

/** Trouble with backups fails only a strict check, since restarting the bot would not mend it. */
export async function health(settings: Settings, strict: boolean): Promise<void> {
  checkHeartbeat(settings);
  console.log("The bot is connected to Discord.");
  const warning = await backupWarning(settings, Date.now(), strict ? Infinity : QUICK_CHECK_BYTES).catch(
    (error: Error) => `The backups cannot be checked. ${error.message}`,
  );
  if (warning && strict) throw new Problem(warning);
  if (warning) console.log(`Warning: ${warning}`);
}
