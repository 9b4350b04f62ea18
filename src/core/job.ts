import type { Interaction } from "./interaction.ts";

/**
 * Work that is too slow for the main thread, such as an export. It runs on a worker thread, with a read-only view
 * of the database, so its input and output must be plain data. It may throw a refusal.
 * A large output belongs in byte arrays, which reach the main thread at no cost. Anything else is copied there.
 */
export interface Job<Input, Output> {
  /** Unique among jobs, since the worker finds the job by it. */
  name: string;
  /** A time limit tighter than the usual one, for work on a file that anyone may have made. */
  seconds?: number;
  /** Only what it reads before its first `await` is one consistent view. */
  run(interaction: Interaction, input: Input): Output | Promise<Output>;
}

/** What slow work can do. Other tables play on between its steps. */
export interface Steps {
  run<Input, Output>(job: Job<Input, Output>, input: Input): Promise<Output>;
  /** A transaction on the main thread, which must take only a few milliseconds. */
  write<T>(work: (interaction: Interaction) => T): Promise<T>;
}
