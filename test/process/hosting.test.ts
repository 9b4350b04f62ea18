import { join } from "node:path";
import { expect, test } from "vitest";
import { countLogins, loginDelay } from "../../src/host/restarts.ts";
import { readSettings } from "../../src/host/settings.ts";
import { markRemoved } from "../../src/store/departures.ts";
import { campaigns } from "../../src/store/schema.ts";
import { newServerId, shardOf } from "../discord/stand-in/ids.ts";
import { Server } from "../discord/stand-in/server.ts";
import { eventually, reply } from "../discord/waiting.ts";
import { addCampaign, tempStore } from "../host/fixtures.ts";
import { award, diceOf, hosting } from "./hosting.ts";

test("a revoked token ends the process", async () => {
  const { discord, start } = await hosting();
  const bot = await start();
  discord.gateway.drop(4004);
  expect(await bot.exitCode).toBe(1);
  expect(bot.output).toContain("Reset Token");
});

test("two shard processes each keep their own servers in their own database", async () => {
  const { discord, server, folder, start, query } = await hosting();
  const servers = [server, ...Array.from({ length: 3 }, () => new Server(discord))];
  const paths = [0, 1].map((shard) => join(folder, `shard-${shard}.sqlite`));
  const bots = await Promise.all(
    paths.map((path, shard) => start({ env: { SHARD_IDS: `${shard}`, SHARD_COUNT: "2", DATABASE_PATH: path } })),
  );
  await Promise.all(servers.map(({ sam }) => reply(award(sam))));

  const on = (shard) => servers.filter(({ id }) => shardOf(id, 2) === shard);
  for (const [shard, path] of paths.entries()) {
    expect(query("select server_id from campaigns order by 1", path)).toEqual(on(shard).map(({ id }) => id));
  }
  await bots[0].stop("SIGKILL");
  const [survivor] = on(1);
  await reply(award(survivor.sam));
  expect(await diceOf(survivor, [survivor.sam])).toEqual([6]);
});

test("only servers that are really gone are erased or put on notice, on every shard", async () => {
  const { discord, server, databasePath, start, query } = await hosting();
  discord.recommendedShards = 2;
  const [inOutage, justGone, ...longGone] = Array.from({ length: 4 }, newServerId);
  discord.gateway.guilds.set(inOutage, { id: inOutage, unavailable: true });
  const store = await tempStore(databasePath);
  for (const id of [server.id, inOutage, justGone, ...longGone]) addCampaign(store, id);
  for (const id of [server.id, ...longGone]) markRemoved(store.db, id, 0);
  store.db.update(campaigns).set({ lastActAt: 0 }).run();

  await (await start()).says("Pruned old data");
  expect(query("select server_id from campaigns order by 1")).toEqual([server.id, inOutage, justGone]);
  const onNotice = () => query("select server_id from departures order by 1");
  expect(onNotice()).toEqual([justGone]);
  discord.gateway.leave(server.id);
  await eventually(() => expect(onNotice()).toEqual([server.id, justGone]));
  discord.gateway.join(server.guild);
  await eventually(() => expect(onNotice()).toEqual([justGone]));
});

test("a server with only the commands is kept for 30 days from its last use, and for good once it adds the bot", async () => {
  const { discord, server, start, query } = await hosting();
  discord.gateway.leave(server.id);
  const waitingSince = () => query("select at from departures");
  await start();
  const before = Date.now();
  await reply(award(server.sam));
  expect(waitingSince()[0]).toBeGreaterThanOrEqual(before);

  discord.gateway.join(server.guild);
  await eventually(() => expect(waitingSince()).toEqual([]));
  expect(await diceOf(server, [server.sam])).toEqual([4]);
  expect(waitingSince()).toEqual([]);
});

test("a restart loop waits before logging in, and a stop ends the wait", async () => {
  const { discord, databasePath, launch } = await hosting();
  (await tempStore(databasePath)).close();
  const settings = readSettings({ DATABASE_PATH: databasePath });
  countLogins(settings, 30, Date.now());
  const bot = launch();
  await bot.says("keeps restarting");
  expect(await bot.stop("SIGINT")).toBe(0);
  expect([discord.calls, loginDelay(settings, Date.now())]).toEqual([[], 0]);
});
