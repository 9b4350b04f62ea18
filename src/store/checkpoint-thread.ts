import { once } from "node:events";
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

export type Mode = "PASSIVE" | "TRUNCATE";

// The thread's whole program. As text it needs no compiler, so it runs the same from the source and from a build.
// It keeps no connection between checkpoints, which lets the main one tidy the log away when it closes.
const PROGRAM = `
  const { parentPort, workerData: { driver, path } } = require("node:worker_threads");
  const Sqlite = require(driver);
  let sqlite;
  parentPort.on("message", (step) => {
    let answer = {};
    try {
      if (step === "open") sqlite = new Sqlite(path, { fileMustExist: true, timeout: 0 });
      else if (step !== "cancel") {
        sqlite.pragma("synchronous = FULL");
        answer = { state: sqlite.pragma("wal_checkpoint(" + step + ")")[0] };
      }
    } catch ({ message, code = "SQLITE_CANTOPEN" }) {
      answer = { failure: { message, code } };
    }
    if (step !== "open") sqlite.close();
    parentPort.postMessage(answer);
  });`;

/** Runs checkpoints on a thread that starts when needed and ends when idle. Await each before the next. */
export class CheckpointThread {
  /** Copying the log into a file that has taken the database's place would damage that file. */
  isFileIntact: () => boolean = () => true;
  readonly #path: string;
  #worker: Worker | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(path: string) {
    this.#path = resolve(path);
  }

  /** Neither mode waits for a lock. Only TRUNCATE keeps writers out while it works. */
  async run(mode: Mode): Promise<LogState> {
    clearTimeout(this.#idle);
    const worker = this.#worker ?? this.#start();
    worker.ref();
    try {
      // The file is opened before it is looked at, so that one moved into its place in between is never written to.
      await this.#ask(worker, "open");
      const state = await this.#ask(worker, this.isFileIntact() ? mode : "cancel");
      if (!state) throw new Error(`${this.#path} is no longer the file that was opened`);
      return state;
    } finally {
      worker.unref();
      this.#idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
  }

  #start(): Worker {
    const workerData = { path: this.#path, driver: createRequire(import.meta.url).resolve("better-sqlite3") };
    this.#worker = new Worker(PROGRAM, { eval: true, execArgv: [], workerData });
    return this.#worker;
  }

  /** Every "open" that succeeds is followed by a checkpoint or by "cancel", and either closes the file again. */
  async #ask(worker: Worker, step: "open" | Mode | "cancel"): Promise<LogState | undefined> {
    worker.postMessage(step);
    const [{ state, failure }] = await once(worker, "message").catch((error) => {
      this.stop();
      throw error;
    });
    if (failure) throw new Sqlite.SqliteError(failure.message, failure.code);
    return state;
  }

  /** Call it only between checkpoints. */
  stop(): void {
    clearTimeout(this.#idle);
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}
