/** How long the adapter waits for things, in milliseconds. */
export interface Timing {
  /** Changes within this time share one edit of a board, which keeps a busy table under Discord's limit on edits. */
  boardEdit: number;
  /** The least time between two edits of a live message, for the same reason. */
  liveEdit: number;
  /** A look-up comes out of the three seconds to answer, and one interaction can need two. */
  lookUp: number;
  /** One try at a first answer. It leaves room for a second try before the deadline. */
  answerTry: number;
}

export const TIMING: Timing = { boardEdit: 1500, liveEdit: 1000, lookUp: 800, answerTry: 2000 };

/** Discord drops an interaction that has no first answer by then. */
export const ANSWER_WITHIN_MS: number = 3000;

/** Rejects after `ms`. A signal alone is not enough, since the REST library sleeps through a rate limit regardless. */
export function within<T>(ms: number, request: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const signal = AbortSignal.timeout(ms);
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    request(signal).then(resolve, reject);
  });
}
