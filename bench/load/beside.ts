import { setTimeout as sleep } from "node:timers/promises";
import { megabytes, quantile, round } from "./figures.ts";
import { AWARD, ROLL, take } from "./play.ts";
import type { Subject } from "./subject.ts";

const EVERY_MS = 10;
/** Work counts as over once the bot has edited nothing for this long. Charts follow their messages. */
const SILENCE_MS = 500;

export interface Disturbance {
  seconds: number;
  "quiet p50": number;
  "quiet p99": number;
  "quiet max": number;
  "peak MB": number;
}

/**
 * Does `work` while the subject's first server plays, and gives what that server felt, in milliseconds.
 * It sends on a timer and not after each answer, so that a stall counts for every request that it would hold up.
 */
export async function besideQuietServer(subject: Subject, work: () => Promise<unknown>): Promise<Disturbance> {
  await subject.usage("watch");
  const answers: Promise<number>[] = [];
  const timer = setInterval(() => {
    const turn = answers.length;
    answers.push(take(subject, turn % 2 ? ROLL : AWARD, subject.tables[0], (turn >> 1) % 4));
  }, EVERY_MS);
  const start = performance.now();
  await work();
  const seconds = round((performance.now() - start) / 1000);
  for (let extras = -1; extras !== subject.driver.extras; await sleep(SILENCE_MS)) extras = subject.driver.extras;
  clearInterval(timer);
  const times = await Promise.all(answers);
  return {
    seconds,
    "quiet p50": round(quantile(times, 0.5), 1),
    "quiet p99": round(quantile(times, 0.99), 1),
    "quiet max": round(quantile(times, 1), 1),
    "peak MB": megabytes((await subject.usage()).peak),
  };
}
