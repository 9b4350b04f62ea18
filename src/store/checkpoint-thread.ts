import { once } from "node:events";
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { Worker } from "node:worker_threads";
import Sqlite from "better-sqlite3";

const IDLE_MS = 10_000;

/** What `PRAGMA wal_checkpoint` reports. `log` and `checkpointed` count pages. */
export interface LogState {
  busy: number;
  log: number;
  checkpointed: number;
}

// The thread's whole program. As text it needs no compiler, so it runs the same from the source and from a build.
// It keeps no connection open, which lets the main one tidy the log away when it closes.
const PROGRAM = `
  const { parentPort, workerData: { driver, path, inode } } = require("node:worker_threads");
  const Sqlite = require(driver);
  parentPort.on("message", (mode) => {
    let sqlite, answer;
    try {
      // Copying our log into a file that has taken the database's place would damage that file.
      if (require("node:fs").statSync(path, { bigint: true }).ino !== inode) throw new Error(path + " was replaced");
      sqlite = new Sqlite(path, { fileMustExist: true, timeout: 0 });
      sqlite.pragma("synchronous = FULL");
      answer = { state: sqlite.pragma("wal_checkpoint(" + mode + ")")[0] };
    } catch ({ message, code = "SQLITE_CANTOPEN" }) {
      answer = { message, code };
    }
    sqlite?.close();
    parentPort.postMessage(answer);
  });`;

/** Runs checkpoints on a thread that starts when needed and ends when idle. Await each before the next. */
export class CheckpointThread {
  readonly #file: { path: string; inode: bigint };
  #worker: Worker | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(path: string) {
    this.#file = { path: resolve(path), inode: statSync(path, { bigint: true }).ino };
  }

  /** Neither mode waits for a lock. Only TRUNCATE keeps writers out while it works. */
  async run(mode: "PASSIVE" | "TRUNCATE"): Promise<LogState> {
    clearTimeout(this.#idle);
    this.#worker ??= new Worker(PROGRAM, {
      eval: true,
      execArgv: [],
      workerData: { ...this.#file, driver: createRequire(import.meta.url).resolve("better-sqlite3") },
    });
    const worker = this.#worker;
    worker.ref();
    worker.postMessage(mode);
    const [{ state, message, code }] = await once(worker, "message").catch((error) => {
      this.stop();
      throw error;
    });
    worker.unref();
    this.#idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    if (!state) throw new Sqlite.SqliteError(message, code);
    return state;
  }

  /** Call it only between checkpoints. */
  stop(): void {
    clearTimeout(this.#idle);
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}
