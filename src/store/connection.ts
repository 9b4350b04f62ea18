import { type Commit, sharedCommits } from "./commits.ts";
import type { Db } from "./database.ts";

/** An open database, and the ways to run work in it. */
export interface Connection {
  readonly db: Db;
  /** An immediate transaction, or a savepoint inside one. A throw rolls it back. `work` must not be async. */
  write<T>(work: () => T): T;
  /** Runs `work` in a transaction that it may share with others, and resolves once that is on disk. */
  commit: Commit;
  /** One consistent view, which needs no room on the disk. */
  read<T>(work: () => T): T;
  /** False once SQLite has abandoned the whole transaction, as it may when the disk fails. */
  inTransaction(): boolean;
  /** Moves the write-ahead log into the database and empties it, so that erased data leaves the log too. */
  emptyLog(): Promise<void>;
  close(): void;
}

export function connectionTo(db: Db): Connection {
  const transaction = db.$client.transaction((work: () => unknown) => work());
  const write = <T>(work: () => T) => transaction.immediate(work) as T;
  const inTransaction = () => db.$client.inTransaction;
  return {
    db,
    write,
    commit: sharedCommits({ write, inTransaction }),
    read: <T>(work: () => T) => transaction.deferred(work) as T,
    inTransaction,
    emptyLog: async () => void db.$client.pragma("wal_checkpoint(TRUNCATE)"),
    close: () => void db.$client.close(),
  };
}
