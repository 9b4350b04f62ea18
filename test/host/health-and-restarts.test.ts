import { join } from "node:path";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkHeartbeat, startHeartbeat } from "../../src/host/health.ts";
import { countLogins, forgetLogins, loginDelay } from "../../src/host/restarts.ts";
import { readSettings } from "../../src/host/settings.ts";
import { DAY, NOW, tempFolder } from "./fixtures.ts";

const host = () => readSettings({ DATABASE_PATH: join(tempFolder(), "bot.sqlite") });

test("health follows the gateway, and fails for a bot that has stopped or hung", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const settings = host();
  const check = () => checkHeartbeat(settings);
  let up = true;
  expect(check).toThrow(/No bot/);
  const stop = startHeartbeat(settings, () => up, pino({ enabled: false }));
  expect(check).not.toThrow();
  up = false;
  vi.advanceTimersByTime(5000);
  expect(check).toThrow();
  up = true;
  vi.advanceTimersByTime(5000);
  expect(check).not.toThrow();
  vi.setSystemTime(vi.getRealSystemTime() + 60_000);
  expect(check).toThrow();
  vi.setSystemTime(vi.getRealSystemTime());
  stop();
  expect(check).toThrow();
});

test.each([1, 4, 16])("a day-long restart loop with %i shards stays under Discord's 1,000 logins", (shards) => {
  const settings = host();
  let logins = 0;
  for (let now = NOW; now < NOW + DAY; now += 1000 + loginDelay(settings, now + 1000)) {
    countLogins(settings, shards, now);
    logins += shards;
  }
  expect(logins).toBeGreaterThan(700);
  expect(logins).toBeLessThan(800);
});

test("a few restarts cost no wait, and a deliberate stop clears it", () => {
  const settings = host();
  countLogins(settings, 20, NOW);
  expect(loginDelay(settings, NOW)).toBe(0);
  countLogins(settings, 1, NOW);
  expect(loginDelay(settings, NOW)).toBe(120_000);
  forgetLogins(settings);
  expect(loginDelay(settings, NOW)).toBe(0);
});
