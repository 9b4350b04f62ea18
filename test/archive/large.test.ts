// The benchmark measures five years of play. These check the same paths on a history that needs several of each step.
import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { bytesOf } from "../../src/core/ledger.ts";
import { LIMITS } from "../../src/core/limits.ts";
import type { Game } from "../support/game.ts";
import { exported, limitUploads, playedGame, rowsAt, stored, upload } from "./support.ts";

const MORE_ENTRIES = 1500;

async function longGame() {
  const game = await playedGame();
  const { store } = game;
  const campaign = game.campaign();
  const award = game.entries()[4];
  store.write(() => {
    for (let i = 0; i < MORE_ENTRIES; i++) {
      const action = { ...award.action, reason: createHash("sha256").update(String(i)).digest("hex") };
      const entry = { ...award, number: ++campaign.lastEntry, session: 2, interactionId: null, action, changes: [] };
      store.ledger.append(entry);
      campaign.historyBytes += bytesOf(entry);
    }
    store.campaigns.save(campaign);
  });
  await game.gm.confirm("session end");
  return game;
}

/** The most rows that any one transaction changes during the work. */
async function largestStep({ store }: Game, work: () => Promise<unknown>) {
  const changes = store.db.$client.prepare("select total_changes()").pluck();
  const { commit } = store;
  let most = 0;
  store.commit = (step) =>
    commit(() => {
      const before = Number(changes.get());
      const result = step();
      most = Math.max(most, Number(changes.get()) - before);
      return result;
    });
  await work();
  store.commit = commit;
  return most;
}

test("an export that would pass the upload limit is compressed, and imports whole", async () => {
  const game = await longGame();
  const { json, csv } = await exported(game.gm);
  limitUploads(game, 150_000);
  const { files } = await game.gm.run("campaign export");
  expect(files.map(({ name }) => name)).toEqual(["kyrell.json.gz", "kyrell-history.csv.gz"]);
  expect(files.map(({ data }) => String(gunzipSync(data)))).toEqual([String(json), String(csv)]);
  const there = game.channel();
  await game.gm.confirm("campaign import", { file: upload(files[0].data) }, there);
  expect(rowsAt(game, there)).toEqual(rowsAt(game));
});

test("one that is still too large is split, and imports from its parts in any order", async () => {
  const game = await longGame();
  const { csv } = await exported(game.gm);
  const limit = 30_000;
  limitUploads(game, limit);
  const { files, messages } = await game.gm.run("campaign export");
  for (const message of messages)
    expect(message.files.reduce((sum, { data }) => sum + data.length, 0)).toBeLessThanOrEqual(limit);
  const sheets = files.filter(({ name }) => name.endsWith(".csv.gz")).map(({ data }) => String(gunzipSync(data)));
  expect(sheets.length).toBeGreaterThan(1);
  const rowsOf = (text: string) => text.split("\r\n").slice(1, -1);
  expect(sheets.flatMap(rowsOf)).toEqual(rowsOf(String(csv)));

  const parts = files.filter(({ name }) => name.includes(".json")).map(({ name, data }) => upload(data, name));
  expect(parts.map(({ name }) => name)).toEqual([1, 2, 3].map((part) => `kyrell.json.gz.part${part}of3`));
  const [there, [one, two, three]] = [game.channel(), parts];
  expect((await game.gm.run("campaign import", { file: one, "part-2": three })).text).toMatch(/part 2 is missing/);
  expect((await game.gm.run("campaign import", { file: { ...one, name: "x" } })).text).toMatch(/with every part/);
  await game.gm.confirm("campaign import", { file: three, "part-2": one, "part-5": two }, there);
  expect(rowsAt(game, there)).toEqual(rowsAt(game));

  const asked = await game.gm.run("campaign delete");
  expect(asked.messages.map(({ files, buttons = [] }) => [files.length, buttons.length])).toEqual([
    [1, 0],
    [1, 0],
    [1, 2],
  ]);
});

test("a small file that unpacks to a huge one is refused", async () => {
  const game = await playedGame();
  const megabyte = gzipSync(Buffer.alloc(2 ** 20, " "));
  const bomb = Buffer.concat(Array(10 * (LIMITS.unpackedBytes / 2 ** 20)).fill(megabyte));
  const before = stored(game);
  expect((await game.gm.run("campaign import", { file: upload(bomb) })).text).toMatch(/Unpacked, that file is larger/);
  expect(stored(game)).toEqual(before);
});

test("import, delete, erase and archive each write a few hundred rows at a time", async () => {
  const game = await longGame();
  const { gm, wren } = game;
  const [there, file] = [game.channel(), upload((await exported(gm)).json)];
  const rows = () => stored(game).entries.length;
  const whole = rows();
  const expectShortSteps = async (work: () => Promise<unknown>) =>
    expect(await largestStep(game, work)).toBeLessThanOrEqual(250);

  await expectShortSteps(() => gm.confirm("campaign import", { file }, there));
  expect(rows()).toBe(2 * whole);
  await expectShortSteps(() => gm.confirm("campaign delete", {}, there));
  expect(rows()).toBe(whole);
  const asked = await wren.press((await wren.run("privacy")).button("Erase"));
  await expectShortSteps(() => wren.press(asked.button("Confirm")));
  expect(game.entries().filter(({ action }) => action.characters.includes(1))).toEqual([]);
  await expectShortSteps(() => gm.confirm("campaign archive"));
  expect(rows()).toBe(1);
});
