/** A batch takes no more work after this long, so that its replies are not kept waiting. */
const BATCH_MS = 25;
/** How many more turns of the event loop a batch may wait, while it keeps growing. */
const GATHER_TURNS = 4;

interface Job {
  /** Does the work, and gives what hands over its result. */
  run(): () => void;
  fail(error: unknown): void;
}

/** Resolves once the work is on disk. Work that throws is rolled back alone. */
export type Commit = <T>(work: () => T) => Promise<T>;

/** Waiting for the disk is most of a write's cost, so whatever arrives together shares one commit. */
export function sharedCommits(store: { write<T>(work: () => T): T; inTransaction(): boolean }): Commit {
  const waiting: Job[] = [];

  function runBatch(): (() => void)[] {
    const until = performance.now() + BATCH_MS;
    const handovers: (() => void)[] = [];
    for (const job of waiting) {
      try {
        handovers.push(store.write(job.run));
      } catch (error) {
        // SQLite gave up the whole transaction, and the earlier jobs with it.
        if (!store.inTransaction()) throw error;
        handovers.push(() => job.fail(error));
      }
      if (performance.now() > until) break;
    }
    return handovers;
  }

  function flush(): void {
    try {
      const handovers = store.write(runBatch);
      waiting.splice(0, handovers.length);
      for (const handOver of handovers) handOver();
    } catch (error) {
      for (const job of waiting.splice(0)) job.fail(error);
    }
    if (waiting.length > 0) setImmediate(flush);
  }

  /** A lone request is never held back. */
  function gather(seen: number, turnsLeft: number): void {
    if (waiting.length > seen && turnsLeft > 0) setImmediate(gather, waiting.length, turnsLeft - 1);
    else flush();
  }

  return (work) =>
    new Promise((resolve, fail) => {
      const run = () => {
        const result = work();
        return () => resolve(result);
      };
      if (waiting.push({ run, fail }) === 1) setImmediate(gather, 1, GATHER_TURNS);
    });
}
