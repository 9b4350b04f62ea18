import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { createLog } from "../../src/host/log.ts";
import { forLocalTable, readSettings } from "../../src/host/settings.ts";

const TOKEN = "Bot0aGU.Ab-c_d.efg";

test("nothing has to be set, and an empty setting counts as none", () => {
  const settings = readSettings({ DISCORD_TOKEN: ' "" ', DATABASE_PATH: "", SHARD_COUNT: " " });
  expect(settings).toEqual({
    databasePath: resolve("data/favor-bot.sqlite"),
    backupFolder: resolve("data/backups"),
    backupDays: 14,
    logLevel: "info",
  });
  expect(forLocalTable(settings).databasePath).toBe(resolve("data/favor-bot-local.sqlite"));
});

const documented = [...readFileSync(".env.example", "utf8").matchAll(/^(?:# )?([A-Z_]+)=/gm)]
  .map(([, name]) => name)
  .filter((name) => !/^(LITESTREAM|COMPOSE)_/.test(name));

test.each(["", " \t", '""', "''"])("every setting that is %j is unset", (blank) => {
  expect(documented).toHaveLength(8);
  expect(readSettings(Object.fromEntries(documented.map((name) => [name, blank])))).toEqual(readSettings({}));
});

test.each([TOKEN, `  ${TOKEN}\r\n`, `"${TOKEN}"`, `“${TOKEN}”`, `Bot ${TOKEN}`, `' bot  ${TOKEN} '`, `Bot "${TOKEN}"`])(
  "a token pasted as %j works",
  (pasted) => expect(readSettings({ DISCORD_TOKEN: pasted }).token).toBe(TOKEN),
);

test.each([
  [{ SHARD_COUNT: "3" }, { shards: { ids: [0, 1, 2], count: 3 } }],
  [{ SHARD_COUNT: "8", SHARD_IDS: "7, 0-2,1" }, { shards: { ids: [0, 1, 2, 7], count: 8 } }],
  [{ LOG_LEVEL: "WARN" }, { logLevel: "warn" }],
  [{ DISCORD_API_URL: "http://127.0.0.1:8/api/v10/" }, { apiUrl: "http://127.0.0.1:8/api" }],
  [{ BACKUP_DAYS: "0" }, { backupDays: 0 }],
])("%j is read", (env, settings) => expect(readSettings(env)).toMatchObject(settings));

test.each([
  [{ DISCORD_TOKEN: `${TOKEN} and more` }, "DISCORD_TOKEN holds"],
  [{ LOG_LEVEL: TOKEN }, "Set LOG_LEVEL to one of trace"],
  [{ DISCORD_API_URL: TOKEN }, "Set DISCORD_API_URL"],
  [{ DISCORD_API_URL: "http://" }, "Set DISCORD_API_URL"],
  [{ BACKUP_DAYS: "-1" }, "Set BACKUP_DAYS"],
  [{ SHARD_IDS: "0" }, "also set SHARD_COUNT"],
  [{ SHARD_COUNT: "0" }, "Set SHARD_COUNT"],
  [{ SHARD_COUNT: "1.5" }, "Set SHARD_COUNT"],
  ...["2", "1-0", "0,", "one"].map((ids) => [{ SHARD_COUNT: "2", SHARD_IDS: ids }, "from 0 to 1"] as const),
])("%j is refused without being repeated", (env, message) => {
  expect(() => readSettings(env)).toThrow(message);
  expect(() => readSettings(env)).not.toThrow(TOKEN);
});

test("the token cannot reach the log", () => {
  const lines: string[] = [];
  const log = createLog(readSettings({ DISCORD_TOKEN: TOKEN }), { write: (line) => lines.push(line) });
  log.error({ err: new Error(`Bot ${TOKEN} was refused`) }, TOKEN);
  expect(lines.join()).not.toContain(TOKEN);
  expect(JSON.parse(lines[0]).err.message).toBe("Bot [token] was refused");
});
