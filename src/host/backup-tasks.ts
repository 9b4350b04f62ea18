// Copying or checking a database reads all of it, which would stall every server for seconds if the bot did it.
// So the bot starts backup-process.ts for each task. A process, unlike a thread, can be stopped in mid-check.

import { fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { backUpFile } from "../store/backup.ts";
import { checkIntegrity, DamagedDatabase } from "../store/files.ts";
import { UnusableDatabase } from "../store/migrate.ts";

/** Each rejects with an UnusableDatabase when a file is at fault. */
export interface BackupTasks {
  backUp(path: string, target: string): Promise<unknown>;
  check(path: string): Promise<unknown>;
}

/** What the process sends back when its task fails. */
export interface TaskFailure {
  kind: keyof typeof ERRORS;
  message: string;
}

const ERRORS = { damaged: DamagedDatabase, unusable: UnusableDatabase, other: Error };

/** For when nobody is playing yet. */
export const IN_THIS_PROCESS: BackupTasks = { backUp: backUpFile, check: checkIntegrity };

export function inChildProcess(signal: AbortSignal): BackupTasks {
  return {
    backUp: (path, target) => runTask(["backUp", path, target], signal),
    check: (path) => runTask(["check", path], signal),
  };
}

async function runTask(args: [keyof BackupTasks, ...string[]], signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const extension = extname(import.meta.url);
  const program = fileURLToPath(new URL(`./backup-process${extension}`, import.meta.url));
  // A clone runs its TypeScript through tsx, and an installed copy has only JavaScript.
  const execArgv =
    extension === ".ts" ? ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href] : [];
  const child = fork(program, args, { execArgv, stdio: ["ignore", "ignore", "ignore", "ipc"] });
  const stop = () => child.kill("SIGKILL");
  signal.addEventListener("abort", stop);
  let failure: TaskFailure | undefined;
  child.on("message", (message: TaskFailure) => {
    failure = message;
  });
  const [code, endedBy] = await once(child, "close").finally(() => signal.removeEventListener("abort", stop));
  if (failure) throw new ERRORS[failure.kind](failure.message);
  if (code !== 0) throw new Error(`The backup process was ended by ${endedBy ?? `an error (exit code ${code})`}.`);
}
