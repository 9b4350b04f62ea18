import { SnowflakeUtil } from "discord.js";
import { expect, test, vi } from "vitest";
import { DiscordClock } from "../../src/discord/clock.ts";

const HOUR = 3_600_000;

/** Discord's time, and a host whose own clock is a day out. */
async function world() {
  const time = { discord: Date.UTC(2030, 0, 1, 12, 0, 0, 300), monotonic: 5000, wall: Date.UTC(2030, 0, 2) };
  const askDate = vi.fn(async () => new Date(time.discord).toUTCString());
  const clock = new DiscordClock(askDate, { monotonic: () => time.monotonic, wall: () => time.wall });
  await clock.check();
  askDate.mockClear();
  function pass(ms: number, clocks = Object.keys(time)) {
    for (const name of clocks) time[name] += ms;
  }
  const arrives = (age: number) => clock.deadlineOf(String(SnowflakeUtil.generate({ timestamp: time.discord - age })));
  const inTime = async (age: number) => (await arrives(age)).inTime();
  return { clock, askDate, pass, arrives, inTime };
}

test("ordinary play asks Discord nothing, and a request runs out as it waits", async () => {
  const { askDate, pass, arrives } = await world();
  for (const age of [0, 400, 30]) {
    const { inTime } = await arrives(age);
    pass(2450 - age);
    expect(inTime()).toBe(true);
    pass(100);
    expect(inTime()).toBe(false);
  }
  expect(askDate).not.toHaveBeenCalled();
});

test("after a stopped process, the events that waited are missed, for one request to Discord", async () => {
  const { askDate, pass, arrives, inTime } = await world();
  pass(4500);
  const backlog = await Promise.all([4500, 4000, 1000].map(arrives));
  expect(backlog.map(({ missed }) => missed)).toEqual([true, true, false]);
  expect([await inTime(3500), await inTime(0)]).toEqual([false, true]);
  expect(askDate).toHaveBeenCalledOnce();
});

test.each([
  ["the host's clock jumps ahead", HOUR, ["wall"]],
  ["the host's clock jumps back", -HOUR, ["wall"]],
  ["the host sleeps", HOUR, ["discord", "wall"]],
  ["the host's clocks both gain", 20_000, ["monotonic", "wall"]],
])("when %s, old events are refused and new ones are not", async (_, ms, clocks) => {
  const { pass, inTime } = await world();
  await inTime(0);
  pass(2000);
  pass(ms, clocks);
  expect([await inTime(10_000), await inTime(0)]).toEqual([false, true]);
});

test("a paused machine is noticed by its dropped connection", async () => {
  const { clock, pass, inTime } = await world();
  pass(HOUR, ["discord"]);
  clock.doubt();
  expect([await inTime(10_000), await inTime(0)]).toEqual([false, true]);
});

test("after a long quiet, a clock that ran slow does not let an old event through", async () => {
  const { pass, inTime } = await world();
  pass(48 * HOUR);
  pass(8000, ["discord"]);
  expect(await inTime(5000)).toBe(false);
});

test("one id from the future does not lock the bot out", async () => {
  const { inTime } = await world();
  expect([await inTime(-HOUR), await inTime(0)]).toEqual([true, true]);
});

test("when Discord cannot be asked, earlier events decide", async () => {
  const { askDate, pass, inTime } = await world();
  askDate.mockRejectedValue(new Error("no network"));
  await inTime(0);
  pass(5000);
  expect([await inTime(5000), await inTime(0)]).toEqual([false, true]);
});
