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

// The thread's whole program. As text it needs no compiler, so it runs the same from the source and from a build.
// It keeps no connection open, which lets the main one tidy the log away when it closes.
const PROGRAM = `
  const { parentPort, workerData: { driver, path } } = require("node:worker_threads");
  const Sqlite = require(driver);
  parentPort.on("message", (mode) => {
    let sqlite, answer;
    try {
      sqlite = new Sqlite(path, { fileMustExist: true, timeout: 0 });
      sqlite.pragma("synchronous = FULL");
      answer = { state: sqlite.pragma("wal_checkpoint(" + mode + ")")[0] };
    } catch ({ message, code = "SQLITE_CANTOPEN" }) {
      answer = { message, code };
    }
    sqlite?.close();
    parentPort.postMessage(answer);
  });
  parentPort.postMessage("ready");`;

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
  async run(mode: "PASSIVE" | "TRUNCATE"): Promise<LogState> {
    clearTimeout(this.#idle);
    const worker = this.#worker ?? (await this.#start());
    worker.ref();
    try {
      // Starting takes a while, so the file is looked at only now.
      if (!this.isFileIntact()) throw new Error(`${this.#path} is no longer the file that was opened`);
      worker.postMessage(mode);
      const { state, message, code } = await this.#answerOf(worker);
      if (!state) throw new Sqlite.SqliteError(message, code);
      return state;
    } finally {
      worker.unref();
      this.#idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
  }

  async #start(): Promise<Worker> {
    const workerData = { path: this.#path, driver: createRequire(import.meta.url).resolve("better-sqlite3") };
    const worker = new Worker(PROGRAM, { eval: true, execArgv: [], workerData });
    this.#worker = worker;
    await this.#answerOf(worker);
    return worker;
  }

  async #answerOf(worker: Worker): Promise<{ state?: LogState; message: string; code: string }> {
    const [answer] = await once(worker, "message").catch((error) => {
      this.stop();
      throw error;
    });
    return answer;
  }

  /** Call it only between checkpoints. */
  stop(): void {
    clearTimeout(this.#idle);
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}
