// The worker thread's side of slow work. `threads.ts` is the main thread's side.
import { constants, getPriority, setPriority } from "node:os";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { parentPort } from "node:worker_threads";
import { move, transferableSymbol, valueSymbol, workerData } from "piscina";
import { interactionOf } from "../../core/interaction.ts";
import type { Job } from "../../core/job.ts";
import { secureRandom } from "../../dice/index.ts";
import { openReadOnly } from "../../store/database.ts";
import { type Store, storeOn } from "../../store/store.ts";
import { drawJob } from "./draw.ts";
import { answerTask, byteArraysIn, type Task } from "./tasks.ts";

/** A smaller byte array is as quick to copy, and may be a part of Node's shared pool. */
const TRANSFER_FROM_BYTES = 64 * 1024;

export type TaskHandler = (message: { id: number; task: Task }) => Promise<unknown>;

/** Gives the default export of a worker's entry file. */
export function serveJobs(jobs: readonly Job<never, unknown>[]): TaskHandler {
  const allJobs = [drawJob, ...jobs];
  // Play comes first when cores are short. Only on Linux does this leave the other threads' priority alone.
  // The pool could do it, but would do so before the thread has loaded, which makes a first job wait longer.
  if (process.platform === "linux") setPriority(Math.min(getPriority() + 3, constants.priority.PRIORITY_LOW));
  setFlagsFromString("--expose-gc");
  const collectGarbage: () => void = runInNewContext("gc");
  let store: Store | undefined;
  return async ({ id, task }) => {
    store ??= storeOn(openReadOnly(workerData.databasePath));
    // The job's time counts from here, so that starting a thread does not use it up.
    parentPort?.postMessage(id);
    const interaction = interactionOf({ store, random: secureRandom, clock: () => task.now }, task.origin);
    const answer = await answerTask(task, allJobs, interaction);
    // V8 cannot see the pixels of a chart, and would let hundreds of megabytes of them pile up.
    setImmediate(collectGarbage);
    const large = byteArraysIn(answer).filter((bytes) => bytes.length >= TRANSFER_FROM_BYTES);
    const buffers = [...new Set(large.map(({ buffer }) => buffer))];
    return move({ [transferableSymbol]: buffers, [valueSymbol]: answer } as never);
  };
}
