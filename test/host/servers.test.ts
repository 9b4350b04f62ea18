import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { ServerTracker } from "../../src/host/servers.ts";
import { markRemoved } from "../../src/store/departures.ts";
import { EVERY_SERVER } from "../../src/store/shards.ts";
import { addCampaign, column, DAY, NOW, serverId, tempStore } from "./fixtures.ts";

const HOUR = DAY / 24;
const [MEMBER, COMMANDS_ONLY] = [serverId(0), serverId(1)];

/** Two servers that last acted at NOW, of which Discord lists one. */
async function tracked() {
  vi.useFakeTimers({ toFake: ["Date"], now: NOW });
  onTestFinished(() => void vi.useRealTimers());
  const store = await tempStore();
  for (const id of [MEMBER, COMMANDS_ONLY]) addCampaign(store, id);
  const tracker = new ServerTracker(store, pino({ enabled: false }));
  return {
    store,
    tracker,
    ready() {
      tracker.present([MEMBER], EVERY_SERVER);
      return tracker.saved();
    },
    use(id: string, personal = false) {
      tracker.usedIn({ serverId: id, serverName: "", channelId: "2", personal });
      return tracker.saved();
    },
    waits: () => column(store, "select at from departures"),
  };
}

test("a server without the bot waits from its last use, never earlier, at the cost of one write an hour", async () => {
  const { store, ready, use, waits } = await tracked();
  await ready();
  expect(waits()).toEqual([NOW]);
  const commit = vi.spyOn(store, "commit");
  for (let minutes = 0; minutes < 180; minutes += 5) {
    vi.setSystemTime(NOW + 20 * DAY + minutes * 60_000);
    await use(COMMANDS_ONLY);
    expect(waits()[0]).toBeGreaterThanOrEqual(Date.now());
    expect(waits()[0]).toBeLessThanOrEqual(Date.now() + HOUR);
  }
  expect(commit).toHaveBeenCalledTimes(3);
});

test("a server with the bot and a person's own install cost no write", async () => {
  const { store, ready, use } = await tracked();
  await ready();
  const commit = vi.spyOn(store, "commit");
  await use(MEMBER);
  await use("user-3", true);
  expect(commit).not.toHaveBeenCalled();
});

test("nothing may be erased before Discord's list is in, nor while it is known to be alive", async () => {
  const { tracker, ready, use } = await tracked();
  const erasable = () => [MEMBER, COMMANDS_ONLY].filter((id) => tracker.mayErase(id));
  expect(erasable()).toEqual([]);
  await ready();
  expect(erasable()).toEqual([COMMANDS_ONLY]);
  const saving = use(COMMANDS_ONLY);
  expect(erasable()).toEqual([]);
  await saving;
  vi.setSystemTime(NOW + 2 * HOUR);
  expect(erasable()).toEqual([COMMANDS_ONLY]);
});

test("a use that could not be saved is saved by the next", async () => {
  const { store, ready, use, waits } = await tracked();
  await ready();
  store.db.$client.pragma("query_only = ON");
  await use(COMMANDS_ONLY);
  expect(waits()).toEqual([NOW]);
  store.db.$client.pragma("query_only = OFF");
  await use(COMMANDS_ONLY);
  expect(waits()).toEqual([NOW + HOUR]);
});

test("a server that removes the bot but keeps the commands is kept alive by them", async () => {
  const { store, tracker, ready, use } = await tracked();
  await ready();
  tracker.removed(MEMBER);
  await tracker.saved();
  vi.setSystemTime(NOW + 29 * DAY);
  await use(MEMBER);
  expect(column(store, `select at from departures where server_id = '${MEMBER}'`)).toEqual([NOW + 29 * DAY + HOUR]);
});

test("a wait that 0.1.0 let run while the server played begins again at its last act", async () => {
  const { store, ready, waits } = await tracked();
  markRemoved(store.db, COMMANDS_ONLY, NOW - 31 * DAY);
  vi.setSystemTime(NOW + DAY);
  await ready();
  expect(waits()).toEqual([NOW]);
});
