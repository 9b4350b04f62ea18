import { rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import type { Settings } from "./settings.ts";

// Discord resets a token after 1,000 logins in a day, which a supervisor restarting a broken bot reaches in hours.
// So logins are rate-limited: 20 may come at once, and after that one every two minutes, which is 720 a day.
const LOGIN_INTERVAL = 120_000;
const BURST = 20 * LOGIN_INTERVAL;

/**
 * An empty file, whose date is when the logins so far will have stopped counting.
 * A date takes no room on a full disk, and cannot be half written.
 */
function loginsPath({ databasePath }: Settings): string {
  return `${databasePath}.logins`;
}

function countedUntil(settings: Settings): number {
  return statSync(loginsPath(settings), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** How many milliseconds to wait before logging in. */
export function loginDelay(settings: Settings, now: number): number {
  return Math.max(0, Math.round(countedUntil(settings) - now - BURST));
}

/** Each shard logs in by itself, and the limit is shared by all of them. */
export function countLogins(settings: Settings, shards: number, now: number): void {
  const until = new Date(Math.max(countedUntil(settings), now) + shards * LOGIN_INTERVAL);
  writeFileSync(loginsPath(settings), "");
  utimesSync(loginsPath(settings), until, until);
}

/** Called after a stop that someone asked for, which shows that the bot is not in a restart loop. */
export function forgetLogins(settings: Settings): void {
  rmSync(loginsPath(settings), { force: true });
}
