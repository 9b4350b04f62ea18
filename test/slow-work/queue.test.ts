import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { FairQueue } from "../../src/bot/slow/fair-queue.ts";
import { NO_BUDGETS } from "../../src/bot/slow-work.ts";
import { JOBS } from "./jobs.ts";
import { from, openSlowWork, refusalOf } from "./support.ts";

function useFakeTime() {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
}

async function admitMany(slow, count, serverId, userId) {
  for (let sent = 0; sent < count; sent++) await slow.admit(from(serverId, userId));
}

test("a person past their budget is told when to try again, on any server", async () => {
  useFakeTime();
  const { slow } = await openSlowWork();
  await admitMany(slow, 60, "A", "Sam");
  vi.advanceTimersByTime(18_000);
  expect(await refusalOf(slow.admit(from("B", "Sam")))).toMatch(/^That's a lot .* Try again in 42 seconds\./);
  vi.advanceTimersByTime(42_000);
  await admitMany(slow, 60, "A", "Sam");
});

test("a server has a budget too, which a refused member does not use up", async () => {
  useFakeTime();
  const { slow } = await openSlowWork({ perPerson: 2, perServer: 3 });
  await Promise.allSettled(Array.from({ length: 10 }, () => slow.admit(from("A", "Sam"))));
  await slow.admit(from("A", "Ada"));
  expect(await refusalOf(slow.admit(from("A", "Ada")))).toMatch(/^This server .* Try again in 60 seconds\./);
  await slow.admit(from("B", "Ada"));
});

test("with no budgets, nobody is refused", async () => {
  const { slow } = await openSlowWork(NO_BUDGETS);
  await expect(admitMany(slow, 500, "A", "Sam")).resolves.toBeUndefined();
});

test("a full queue refuses new work, but still takes what was promised", async () => {
  const { slow } = await openSlowWork({ underWay: 1, waitingPerServer: 2, waiting: 3 });
  let finish: (value: string) => void;
  const blocker = new Promise((resolve) => {
    finish = resolve;
  });
  const queue = (serverId) => slow.perform(from(serverId), () => blocker);
  const all = [queue("A"), queue("A"), queue("A")];
  expect(await refusalOf(slow.admit(from("A")))).toMatch(/waiting\. Try again in a minute\./);
  await slow.admit(from("B"));
  all.push(queue("B"));
  expect(await refusalOf(slow.admit(from("C")))).toMatch(/waiting\. Try again in a minute\./);
  all.push(queue("A"));
  finish("done");
  expect(await Promise.all(all)).toEqual(Array(5).fill("done"));
  await slow.admit(from("A"));
});

test("servers take turns", async () => {
  const queue = new FairQueue(1);
  const order = [];
  const names = ["a1", "a2", "a3", "b1", "b2", "c1"];
  await Promise.all(names.map((name) => queue.run(name[0], async () => order.push(name))));
  expect(order).toEqual(["a1", "b1", "c1", "a2", "b2", "a3"]);
});

test("every task runs once, in its server's order, within the room, even when some fail", async () => {
  const tasks = fc.array(fc.record({ server: fc.constantFrom(..."abcd"), turns: fc.nat(3), fails: fc.boolean() }));
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 3 }), tasks, async (room, planned) => {
    const queue = new FairQueue(room);
    const [running, started, crowded] = [new Set(), [], []];
    const results = await Promise.allSettled(
      planned.map((task) =>
        queue.run(task.server, async () => {
          if (running.has(task.server) || running.size >= room) crowded.push(task);
          running.add(task.server);
          started.push(task);
          for (let turn = 0; turn < task.turns; turn++) await nextTurn();
          running.delete(task.server);
          if (task.fails) throw new Error("planned");
        }),
      ),
    );
    const byServer = (list) => list.toSorted((a, b) => a.server.localeCompare(b.server));
    expect([crowded, queue.size, byServer(started)]).toEqual([[], 0, byServer(planned)]);
    expect(results.map(({ status }) => status === "rejected")).toEqual(planned.map(({ fails }) => fails));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("files that wait for upload hold back further work, until they are sent or given up", async () => {
  useFakeTime();
  const { slow, run } = await openSlowWork({ unsentBytesPerServer: 100, unsentBytes: 250 });
  const made = [];
  async function make(serverId) {
    const origin = from(serverId);
    void run(JOBS.bytes, 101, origin).then(() => made.push(serverId));
    await nextTurn();
    return origin;
  }
  const first = await make("A");
  for (const serverId of "ABCD") await make(serverId);
  expect(made).toEqual(["A", "B", "C"]);
  slow.sent(first);
  await nextTurn();
  expect(made).toEqual(["A", "B", "C", "A", "D"]);
  await make("E");
  expect(made).not.toContain("E");
  await vi.advanceTimersByTimeAsync(30_000);
  expect(made).toContain("E");
});
