// A host's first steps, with the real program. The install check runs this file against an installed copy too.

import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TOKEN } from "../discord/stand-in/ids.ts";
import { reply } from "../discord/waiting.ts";
import { award, hosting } from "../process/hosting.ts";

test("a token is all it takes to play, be healthy, be backed up and stop cleanly, whatever is left blank", async () => {
  const { folder, server, start, run } = await hosting();
  writeFileSync(join(folder, ".env"), `DISCORD_TOKEN= "Bot ${TOKEN}" \nSHARD_COUNT=\nLOG_LEVEL=\n`);
  const env = { DISCORD_TOKEN: "", DATABASE_PATH: "", BACKUP_FOLDER: " ", BACKUP_DAYS: '""', SHARD_IDS: "" };
  const bot = await start({ env });
  expect((await reply(award(server.sam))).text).toContain("d4");
  await bot.says("Made the daily backup");
  expect((await run({ args: ["health", "--strict"], env })).code).toBe(0);
  const [daily] = readdirSync(join(folder, "data", "backups"));
  expect((await run({ args: ["restore", join("data", "backups", daily)] })).err).toContain("in use");

  expect([await bot.stop("SIGTERM"), bot.err]).toEqual([0, ""]);
  expect(readdirSync(join(folder, "data"))).toEqual(["backups", "favor-bot.sqlite"]);
});

test("a wrong token ends it with one sentence", async () => {
  const { run } = await hosting();
  const { code, out, err } = await run({ args: ["start"], env: { DISCORD_TOKEN: "a.wrong.token" } });
  expect({ code, out }).toEqual({ code: 1, out: "" });
  expect(err).toMatch(/^Discord does not accept this token[^\n]+Reset Token[^\n]+DISCORD_TOKEN\.\n$/);
});

test("with no token, a piped script plays at the local table, in a file of its own", async () => {
  const { folder, run } = await hosting();
  const input = "\uFEFF# Warm-up\r\n/favor award Sam\r\n/fvor\r\n/favor award Sam";
  const { code, out, err } = await run({ env: { DISCORD_TOKEN: "", BACKUP_DAYS: "" }, input });
  expect(out).toMatch(/^# Warm-up\nGM> \/favor award Sam\n.*d4.*GM> \/fvor\n {2}! .*d6/s);
  expect({ code, err }).toEqual({ code: 1, err: expect.stringContaining("line 3") });
  expect(readdirSync(join(folder, "data"))).toEqual(["backups", "favor-bot-local.sqlite"]);
});

test("settings are read from .env, quietly", async () => {
  const { folder, run } = await hosting();
  writeFileSync(join(folder, ".env"), "\uFEFFSHARD_COUNT=many\r\n");
  expect(await run()).toEqual({ code: 1, out: "", err: "Set SHARD_COUNT to a whole number from 1 to 4096.\n" });
});
