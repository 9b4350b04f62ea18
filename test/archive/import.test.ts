import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Upload } from "../../src/bot/request.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { uploadOf } from "../../src/discord/uploads.ts";
import type { Game } from "../support/game.ts";
import { exported, importElsewhere, playedGame, portable, stored, upload } from "./support.ts";

function reversedKeys(_: string, value: unknown) {
  return value instanceof Object && !Array.isArray(value) ? Object.fromEntries(Object.entries(value).reverse()) : value;
}

const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

test.each<[string, (text: string) => string]>([
  ["Notepad's byte-order mark and line ends", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["bare carriage returns", (text) => text.replaceAll("\n", "\r")],
  ["tabs", (text) => JSON.stringify(JSON.parse(text), null, "\t")],
  ["one line", (text) => JSON.stringify(JSON.parse(text))],
  ["keys in another order", (text) => JSON.stringify(JSON.parse(text), reversedKeys, 4)],
  ["escapes for everything but ASCII", (text) => text.replace(/[\u0080-\uffff]/g, escaped)],
  ["times in another zone", (text) => text.replaceAll("T19:00:00.000Z", "T20:30:00+01:30")],
  ["accents as separate marks", (text) => text.normalize("NFD")],
])("an export saved again with %s is the same campaign", async (_, save) => {
  const game = await playedGame();
  const { json, archive } = await exported(game.gm);
  const there = await importElsewhere(game, save(String(json)));
  expect(portable((await exported(game.gm, there)).archive)).toEqual(portable(archive));
});

async function expectRejected(game: Game, file: Upload, reason: RegExp) {
  const before = stored(game);
  const answer = await game.gm.run("campaign import", { file });
  expect(answer.text).toMatch(reason);
  expect([answer.labels, answer.publicText]).toEqual([[], ""]);
  expect(stored(game)).toEqual(before);
}

test("a file that is no export is refused, and changes nothing", async () => {
  const game = await playedGame();
  const { json, csv } = await exported(game.gm);
  const unreadable = [
    "",
    json.subarray(0, -9),
    csv,
    Buffer.from(String(json), "utf16le"),
    Buffer.from(String(json), "latin1"),
  ];
  for (const content of unreadable) await expectRejected(game, upload(content), /JSON saved as UTF-8/);
  for (const content of [null, [], { name: "Wren" }, `${"[".repeat(50_000)}${"]".repeat(50_000)}`]) {
    await expectRejected(game, upload(content), /isn't a campaign export/);
  }
  await expectRejected(game, upload({ format: 2 }), /newer favor-bot/);
  for (const content of [`[${"0,".repeat(2_000_000)}0]`, { ...Array(20_000).fill(0) }]) {
    await expectRejected(game, upload(content), /more fields than any export/);
  }
});

test.each<[string, unknown, RegExp]>([
  ["campaign.name", undefined, /campaign\.name .*missing/],
  ["campaign.name", "x".repeat(33), /longer than 32/],
  ["campaign.pointsSystem", null, /no system/],
  ["campaign.pointsSystem", "chess", /pointsSystem/],
  ["characters.0.favorDie", 20, /characters\.0\.favorDie/],
  ["characters.0.points", -1, /characters\.0\.points/],
  ["characters.0.points", 100, /over the limit/],
  ["characters.0.characterPoints", 0.125, /two decimal places/],
  ["characters.0.userId", 1234, /userId/],
  ["characters.0.userId", "1> @everyone", /not an id/],
  ["characters.0.macros.0.dice", "d20 +", /can't be rolled/],
  ["characters.1.number", 1, /two have one number/],
  ["sessions.0.endedAt", null, /never ended/],
  ["sessions.1.number", 5, /out of order/],
  ["history.3.at", "yesterday", /history\.3\.at .*not a time like/],
  ["history.3.number", 9, /out of order/],
  ["history.3.deed.kind", "steal", /history\.3\.deed/],
  ["history.4.deed.characters", [9], /isn't there/],
  ["history.9.deed.party.0.character", 9, /isn't there/],
  ["history.4.undoes", 1, /doesn't match its kind/],
  ["history.13.undoes", 99, /nothing to undo/],
])("%s set to %j is named, and changes nothing", async (path, value, reason) => {
  const game = await playedGame();
  const { archive } = await exported(game.gm);
  const keys = path.split(".");
  keys.slice(0, -1).reduce((node, key) => node[key], archive)[keys[keys.length - 1]] = value;
  await expectRejected(game, upload(archive), reason);
});

async function served(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/export.json`;
  return uploadOf({ id: "1", filename: "export.json", size: 100, url, proxy_url: url });
}

test("a file that says it is too large is never fetched", async () => {
  const file = { name: "big.json", size: LIMITS.importBytes + 1, read: vi.fn() };
  await expectRejected(await playedGame(), file, /larger than any export/);
  expect(file.read).not.toHaveBeenCalled();
});

test("a download that never ends is dropped at the limit", async () => {
  const spaces = Buffer.alloc(2 ** 20, " ");
  const file = await served((_, response) =>
    new Readable({
      read() {
        this.push(spaces);
      },
    }).pipe(response),
  );
  await expectRejected(await playedGame(), file, /larger than any export/);
});

test("a download that fails says so", async () => {
  const file = await served((_, response) => response.writeHead(404).end());
  await expectRejected(await playedGame(), file, /couldn't fetch/);
});

test("an import waits for its own importer's Confirm, and counts it once", async () => {
  const game = await playedGame();
  const file = upload((await exported(game.gm)).json);
  const names = () => game.store.campaigns.onServer(game.place.serverId).map(({ name }) => name);
  expect((await game.wren.run("campaign import", { file })).text).toMatch(/Manage Server/);
  const before = stored(game);
  await game.gm.press((await game.gm.run("campaign import", { file })).button("Cancel"));
  expect(stored(game)).toEqual(before);

  const there = game.channel();
  const confirm = (await game.gm.run("campaign import", { file }, there)).button("Confirm");
  await game.wren.press(confirm);
  expect(names()).toEqual(["Kyrell"]);
  expect((await game.gm.press(confirm)).publicText).toContain("Kyrell 2");
  expect((await game.gm.press(confirm)).text).toMatch(/already answered/);
  expect([names(), game.campaign()?.name, game.campaign(there)?.name]).toEqual([
    ["Kyrell", "Kyrell 2"],
    "Kyrell",
    "Kyrell 2",
  ]);
});

test("on another server, roles leave the GM list and the importer joins it", async () => {
  const game = await playedGame();
  await game.gm.run("campaign gm", { who: { kind: "role", role: { id: "5", name: "Helpers" } } });
  const there = game.channel({ serverId: "9" });
  const file = upload((await exported(game.gm)).json);
  await game.join("Ivo", { managesServer: true }).confirm("campaign import", { file }, there);
  expect(game.campaign(there)?.gms.map(({ name }) => name)).toEqual(["Gale", "Ivo"]);
});

test("history:false keeps the party and the rules, and play starts at session 1", async () => {
  const game = await playedGame();
  const { json, archive } = await exported(game.gm);
  const there = await importElsewhere(game, json, { history: false });
  const { history, ...copy } = portable((await exported(game.gm, there)).archive);
  expect(copy).toEqual({ ...portable(archive), sessions: [], history: undefined });
  expect(history.map(({ deed }) => deed.kind)).toEqual(["carry"]);
  expect((await game.gm.run("session start", {}, there)).text).toContain("Session 1");
});

test("a balance edited by hand is imported, with an entry that accounts for it", async () => {
  const game = await playedGame();
  const { archive } = await exported(game.gm);
  archive.characters[0].favorDie = 12;
  const there = await importElsewhere(game, archive);
  expect(game.held("steps", there)[0]).toBe(5);
  expect(game.entries(there).at(-1)).toMatchObject({ deed: { kind: "carry" }, changes: [{ character: 1, after: 5 }] });
});
