import { expect, test } from "vitest";
import { bytesOf } from "../../src/core/ledger.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { expectRefusal } from "../support/expectations.ts";
import { type Game, gameOf } from "../support/game.ts";
import { exported, importBeside, playedGame, richGame, rowsAt, stored } from "./support.ts";

const kinds = (game: Game) => game.entries().map(({ action }) => action.kind);

test("archiving hands over the history, then drops it and keeps everything else", async () => {
  const game = await richGame();
  const { gm, store } = game;
  const campaignId = game.campaign().id;
  await store.boards.shown({ serverId: game.place.serverId, campaignId }, { channelId: "1", messageId: "2" }, 3);
  const [before, rows] = [stored(game), rowsAt(game)];
  const asked = await gm.run("campaign archive");
  expect([asked.publicText, rowsAt(game)]).toEqual(["", rows]);
  const [handedOver] = asked.files;
  const done = await gm.press(asked.button("Confirm"));
  expect(done.publicText).toMatch(/Gale archived the history of \*\*Kyrell/);

  const after = stored(game);
  const firstKept = store.sessions.get(campaignId, 3).firstEntry;
  expect(after).toEqual({
    ...before,
    campaigns: [
      { ...before.campaigns[0], history_bytes: BigInt(game.entries().reduce((sum, e) => sum + bytesOf(e), 0)) },
    ],
    characters: before.characters.filter(({ name }) => name !== "Ivo"),
    balances: before.balances.filter(({ holder }) => holder !== 3n),
    sessions: before.sessions.slice(2),
    entries: [...before.entries.slice(firstKept - 1), expect.objectContaining({ number: BigInt(firstKept - 1) })],
    rolls: [],
  });
  expect(kinds(game)[0]).toBe("carry");
  expect(rowsAt(game, await importBeside(game, (await exported(gm)).json))).toEqual(rowsAt(game));
  expect(rowsAt(game, await importBeside(game, handedOver.data)).entries).toEqual(rows.entries);
});

test("play goes on afterwards, with the numbers that it had reached", async () => {
  const game = await playedGame();
  const { gm, wren } = game;
  await gm.confirm("campaign archive");
  await gm.confirm("undo", { entry: 12 });
  expect(game.held("steps")).toEqual([0, 2]);
  expect((await gm.run("undo", { entry: 5 })).text).toMatch(/no entry #5/);
  expect((await gm.run("session recap", { number: 1 })).publicText).toBe("");
  expect((await gm.run("history")).text).toContain("#15");
  expect((await gm.confirm("session end")).publicText).toContain("Session 2");
  await gm.confirm("campaign archive");
  expect((await gm.run("favor award", { player: wren })).text).toMatch(/Session 3/i);
});

test("what is played while the GM decides is kept, an undo of an archived entry included", async () => {
  const game = await playedGame();
  const { gm, wren } = game;
  await gm.confirm("session end");
  await wren.run("character edit", { name: "Wren the Bold" });
  const asked = await gm.run("campaign archive");
  await gm.confirm("undo", { entry: game.entries().length });
  await gm.press(asked.button("Confirm"));
  expect(game.entries()).toMatchObject([{ action: { kind: "carry" }, undoneBy: null }, { action: { kind: "undo" } }]);
  expect(rowsAt(game, await importBeside(game, (await exported(gm)).json))).toEqual(rowsAt(game));
});

test("percentages that wait for a level gap are still paid afterwards", async () => {
  const game = await gameOf({ favor: false, points: "inspiration" });
  const { gm } = game;
  const ivo = game.join("Ivo");
  await ivo.run("character create", { name: "Ivo" });
  for (const _ of [1, 2]) {
    await gm.run("session start");
    await gm.confirm("session end");
  }
  await gm.confirm("campaign archive");
  await gm.press((await gm.run("campaign levels", { totals: "0, 50" })).button("Add"));
  expect(game.held("cp")[2]).toBe(20 * 50);
});

test("it is the way on from a full history, and from the most sessions", async () => {
  const game = await playedGame();
  const { gm, wren, store } = game;
  await gm.confirm("session end");
  const campaign = game.campaign();
  store.sessions.add({ ...store.sessions.get(campaign.id, 2), number: LIMITS.sessions });
  store.campaigns.save({ ...campaign, lastSession: LIMITS.sessions, historyBytes: 0.9 * LIMITS.historyBytes + 1 });
  await expectRefusal(game, () => gm.run("session start"), /sessions.*campaign archive/);
  await expectRefusal(game, () => wren.run("character create", { name: "Last" }), /campaign archive/);
  await gm.confirm("campaign archive");
  expect((await gm.run("session start")).publicText).toContain(`Session ${LIMITS.sessions + 1}`);
  expect((await wren.run("character create", { name: "Last" })).result.outcome).toBe("done");
});

test("with nothing to drop, it says what is in the way", async () => {
  const game = await playedGame();
  await game.gm.confirm("campaign archive");
  await expectRefusal(game, () => game.gm.run("campaign archive"), /session 2, which is still open/);
  await game.gm.confirm("session end");
  await game.gm.confirm("campaign archive");
  await expectRefusal(game, () => game.gm.run("campaign archive"), /no old history/);
});
