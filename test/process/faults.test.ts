import { readFileSync, writeFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { Member, Server } from "../discord/stand-in/server.ts";
import { eventually, gate, reply } from "../discord/waiting.ts";
import { tempStore } from "../host/fixtures.ts";
import { award, diceOf, hosting } from "./hosting.ts";

const isAnnounced = ({ messages }) => messages.some((message) => !message.private);

test("after kill -9 under load, every announced change is there once and no pass is half done", async () => {
  const { discord, start, query } = await hosting();
  const servers = Array.from({ length: 30 }, () => new Server(discord));
  const bot = await start();
  await Promise.all(servers.map(({ sam }) => reply(award(sam))));
  await Promise.all(servers.map(({ gm, sam }) => reply(gm.run("favor set", { player: sam, die: "d12" }))));

  // Each answer sets off its table's next pass, so the kill finds work at every stage.
  const passes = new Map(servers.map((server) => [server.id, []]));
  const pass = ({ id, sam, ada }: Server) => {
    const made = passes.get(id);
    made.push(made.length % 2 ? ada.run("favor pass", { to: sam }) : sam.run("favor pass", { to: ada }));
  };
  let answers = 0;
  discord.trouble = ({ line }) => {
    const exchange = discord.exchanges.get(line.split("/")[3]);
    // On a slow machine the bot may send an answer again, or ask whether it arrived.
    if (exchange.callback) return undefined;
    if (++answers === 200) bot.stop("SIGKILL");
    pass(servers.find(({ id }) => id === exchange.payload.guild_id));
    return undefined;
  };
  servers.forEach(pass);
  await bot.exitCode;
  discord.trouble = () => undefined;

  await start();
  const sent = [...passes.values()].flat();
  const announced = sent.filter(isAnnounced).map(({ payload }) => payload.id);
  const saved = query("select interaction_id from entries where deed ->> 'kind' = 'pass'");
  expect(announced.length).toBeGreaterThanOrEqual(200);
  expect(saved).toEqual(expect.arrayContaining(announced));
  expect(new Set(saved).size).toBe(saved.length);
  expect(query("pragma integrity_check")).toEqual(["ok"]);

  for (const exchange of sent.filter(({ payload }) => saved.includes(payload.id))) discord.deliver(exchange);
  for (const server of servers) {
    const count = passes.get(server.id).filter(({ payload }) => saved.includes(payload.id)).length;
    expect(await diceOf(server, [server.sam, server.ada])).toEqual(count % 2 ? [10, 4] : [12, 0]);
  }
  expect(query("select count(*) from entries where deed ->> 'kind' = 'pass'")).toEqual([saved.length]);
});

test("an award counts and is announced once through duplicates, errors, time-outs and a dropped gateway", async () => {
  const { discord, server, start } = await hosting();
  const bot = await start();
  const players: Member[] = [];
  async function awardOnce(after = (_exchange) => {}) {
    const player = new Member(server, `Player ${players.length}`);
    players.push(player);
    after(award(player));
    await eventually(() => expect(server.feed.flatMap(({ pings }) => pings)).toContain(player.id));
  }

  await awardOnce((exchange) => discord.deliver(exchange));
  for (const troubles of [
    [{ status: 429, retryAfter: 0.1 }, { status: 500 }],
    [{ status: 502, lands: true }],
    [{ silent: true }],
    // These two replies never arrive, so the news goes to the channel.
    [{ status: 404, code: 10062 }],
    Array(4).fill({ status: 503 }),
  ]) {
    discord.fail(/callback/, ...troubles);
    await awardOnce();
  }
  discord.gateway.drop();
  await eventually(() => expect(discord.gateway.resumes).toBe(1));
  await awardOnce();

  expect(await diceOf(server, players)).toEqual(players.map(() => 4));
  await bot.stop("SIGTERM");
  expect(server.feed.flatMap(({ pings }) => pings)).toEqual(players.map(({ id }) => id));
  const logged = bot.interactions();
  expect(logged.filter(({ outcome }) => outcome === "duplicate")).toHaveLength(1);
  expect(logged).toHaveLength(discord.exchanges.size + 1);
  for (const line of logged) expect(line).toMatchObject({ command: expect.any(String), ms: expect.any(Number) });
  expect(bot.output).not.toContain("Player");
});

test("on a full disk it says so, announces only what it saved, and still shows the party", async () => {
  const { server, start, databasePath } = await hosting();
  (await tempStore(databasePath)).close();
  const bot = await start({ blocks: 1000 });
  const players = Array.from({ length: 60 }, (_, index) => new Member(server, `Player ${index}`));
  const answers = [];
  for (const player of players) answers.push(await reply(award(player)));

  expect(answers[0].private).toBe(false);
  expect(answers.at(-1)).toMatchObject({ private: true, text: expect.stringMatching(/sav/i) });
  expect((await reply(server.sam.run("party show"))).text).toContain("Player 0");
  await eventually(() => expect(bot.output).toMatch(/"outcome":"failed".*SQLITE_(IOERR|FULL)/));

  await bot.stop("SIGKILL");
  await start();
  expect(await diceOf(server, players)).toEqual(answers.map((answer) => (answer.private ? 0 : 4)));
});

test("with a read-only database it says so, announces nothing, and still shows the party", async () => {
  const { server, start, databasePath } = await hosting();
  const first = await start();
  await reply(award(server.sam));
  await first.stop("SIGTERM");
  // SQLite only reads a file whose header has a write version above 2. Unlike a file's mode, this binds root too.
  writeFileSync(databasePath, readFileSync(databasePath).fill(3, 18, 19));

  const bot = await start();
  expect(await reply(award(server.sam))).toMatchObject({ private: true, text: expect.stringContaining("read-only") });
  expect(server.feed).toHaveLength(1);
  expect(await diceOf(server, [server.sam])).toEqual([4]);
  await eventually(() => expect(bot.output).toMatch(/"outcome":"failed".*SQLITE_READONLY/));
});

test("while another program holds the database it changes nothing, and afterwards plays on", async () => {
  const { server, start, databasePath } = await hosting();
  await start();
  await reply(award(server.sam));
  const other = new Sqlite(databasePath).exec("begin immediate");
  expect(await reply(award(server.sam))).toMatchObject({ private: true });
  other.close();
  expect(await reply(award(server.sam))).toMatchObject({ private: false });
  expect(await diceOf(server, [server.sam])).toEqual([6]);
});

test("SIGTERM lets a reply in flight finish, then ends with code 0", async () => {
  const { discord, server, start } = await hosting();
  const bot = await start();
  const slow = gate();
  // Only a process that is still there can try again after the error.
  discord.fail(/callback/, { before: slow, status: 503 });
  const exchange = award(server.sam);
  await eventually(() => expect(discord.called(/callback/)).toHaveLength(1));
  const { socket } = discord.gateway.sessions.get(0);
  const exitCode = bot.stop("SIGTERM");
  await eventually(() => expect(socket.readyState).toBe(socket.CLOSED));
  slow.open();
  expect(await exitCode).toBe(0);
  expect(isAnnounced(exchange)).toBe(true);
});
