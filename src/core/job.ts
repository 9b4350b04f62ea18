import type { Interaction } from "./interaction.ts";

/**
 * Work that is too slow for the main thread, such as an export. It runs on a worker thread, with a read-only view
 * of the database, so its input and output must be plain data. It may throw a refusal.
 */
export interface Job<Input, Output> {
  /** Unique among jobs, since the worker finds the job by it. */
  name: string;
  /** Only what it reads before its first `await` is one consistent view. */
  run(interaction: Interaction, input: Input): Output | Promise<Output>;
}

/** What slow work can do. Other tables play on between its steps. */
export interface Steps {
  run<Input, Output>(job: Job<Input, Output>, input: Input): Promise<Output>;
  /** A transaction on the main thread, which must take only a few milliseconds. */
  write<T>(work: (interaction: Interaction) => T): Promise<T>;
}
