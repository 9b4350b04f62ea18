import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { sharedCommits } from "../../src/store/commits.ts";
import { openStore } from "../../src/store/store.ts";

/** Sends so many jobs in each turn of the event loop, and gives the turn in which the first one ran. */
async function firstRunOf(arrivals: number[]) {
  const commit = sharedCommits(await openStore(":memory:"));
  const jobs: Promise<number>[] = [];
  let turn = 0;
  for (const count of arrivals) {
    for (let sent = 0; sent < count; sent++) jobs.push(commit(() => turn));
    await nextTurn();
    turn++;
  }
  return (await Promise.all(jobs))[0];
}

test.each([
  ["a lone request is committed at once", [1, 0, 0], 0],
  ["a burst waits until no more arrives", [2, 1, 0, 0], 2],
  ["a steady stream cannot hold a commit back for ever", Array(20).fill(2), 4],
])("%s", async (_name, arrivals, turn) => {
  expect(await firstRunOf(arrivals)).toBe(turn);
});
