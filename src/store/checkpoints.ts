// SQLite appends each commit to a write-ahead log, and a checkpoint copies the log into the database. Left to itself
// it does that inside a commit, on the main thread. Here another thread does it, while play goes on.
import type Sqlite from "better-sqlite3";
import { CheckpointThread, type LogState, type Mode } from "./checkpoint-thread.ts";
import type { CommitQueue } from "./commits.ts";

/** About 40 MB. A busy page is then copied out of the log once for many writes. */
const PAGES_BETWEEN_CHECKPOINTS = 10_000;
/** The longest that writes are held back for a checkpoint, at a time. */
const PAUSE_MS = 15;
const PAUSES = 3;
/** When to try again to empty a log that someone is reading. */
const RETRY_DELAYS_MS = [250, 1000, 4000, 15_000, 60_000];

export class Checkpoints {
  readonly #thread: CheckpointThread;
  readonly #writes: CommitQueue;
  readonly #logState: Sqlite.Statement<[], LogState>;
  #last: Promise<unknown> = Promise.resolve();
  #copying = false;
  #closed = false;
  #pagesAtLastCopy = 0;
  #retry: NodeJS.Timeout | undefined;

  constructor(sqlite: Sqlite.Database, writes: CommitQueue) {
    sqlite.pragma("wal_autocheckpoint = 0");
    this.#thread = new CheckpointThread(sqlite.name);
    this.#writes = writes;
    this.#logState = sqlite.prepare("pragma wal_checkpoint(NOOP)");
  }

  runOnlyIf(isFileIntact: () => boolean): void {
    this.#thread.isFileIntact = isFileIntact;
  }

  /** Starts a checkpoint if the log has grown enough since the last. */
  startIfDue(): void {
    if (this.#copying) return;
    const pages = this.#logState.get()?.log ?? 0;
    if (pages < this.#pagesAtLastCopy) this.#pagesAtLastCopy = 0;
    if (pages - this.#pagesAtLastCopy < PAGES_BETWEEN_CHECKPOINTS) return;
    this.#pagesAtLastCopy = pages;
    this.#copying = true;
    void this.#inOrder(() => this.#copyLog())
      .catch(warn)
      .finally(() => {
        this.#copying = false;
      });
  }

  /** Resolves after one attempt. If a reader was in the way, further attempts follow in the background. */
  async emptyLog(attempt = 0): Promise<void> {
    await this.#inOrder(async () => {
      clearTimeout(this.#retry);
      await this.#thread.run("PASSIVE");
      if (this.#closed) return;
      const { busy } = await this.#runPaused("TRUNCATE");
      const delay = RETRY_DELAYS_MS[attempt];
      if (busy && delay) this.#retry = setTimeout(() => this.emptyLog(attempt + 1).catch(warn), delay).unref();
    });
  }

  close(): void {
    this.#closed = true;
    void this.#last.then(() => this.#thread.stop());
  }

  #inOrder(work: () => Promise<void>): Promise<void> {
    const done = this.#last
      .then(() => (this.#closed ? undefined : work()))
      .catch((error) => {
        // Once the database is closed, its file may rightly be gone.
        if (!this.#closed) throw error;
      });
    this.#last = done.catch(() => {});
    return done;
  }

  /**
   * SQLite starts the log afresh only when a write finds all of it copied, which never happens under steady play.
   * So the bulk is copied beside the writes, and the last few pages in a short pause.
   */
  async #copyLog(): Promise<void> {
    await this.#thread.run("PASSIVE");
    for (let pause = 0; pause < PAUSES && !this.#closed; pause++) {
      if ((await this.#runPaused("PASSIVE")).withinPause) return;
    }
  }

  async #runPaused(mode: Mode): Promise<LogState & { withinPause: boolean }> {
    let withinPause = true;
    this.#writes.pause();
    const timer = setTimeout(() => {
      withinPause = false;
      this.#writes.resume();
    }, PAUSE_MS);
    try {
      return { ...(await this.#thread.run(mode)), withinPause };
    } finally {
      clearTimeout(timer);
      this.#writes.resume();
    }
  }
}

/** Nothing is lost when a checkpoint fails, since the log keeps it all, but the host should hear of it. */
function warn(error: unknown): void {
  process.emitWarning(`A checkpoint failed, so the database's log keeps growing: ${error}`);
}
