import { expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { newGame } from "../support/game.ts";
import { FILLINGS, fillCampaign } from "./largest.ts";
import { exported, importElsewhere, upload } from "./support.ts";

/** For one file, on a server with no boosts. */
const UPLOAD_LIMIT = 10 * 2 ** 20;

async function fullGame(filling: keyof typeof FILLINGS) {
  const game = await newGame();
  onTestFinished(() => game.store.close());
  await fillCampaign(game, filling);
  return game;
}

test.each(Object.keys(FILLINGS) as (keyof typeof FILLINGS)[])(
  "the campaign with %s fits Discord's limit, and imports after an editor has indented it",
  async (filling) => {
    const game = await fullGame(filling);
    const { json, csv, archive } = await exported(game.gm);
    expect(Math.max(json.length, csv.length)).toBeLessThan(UPLOAD_LIMIT);
    const there = await importElsewhere(game, JSON.stringify(archive, null, 4).replaceAll("\n", "\r\n"));
    expect(game.campaign(there)).toMatchObject({
      lastEntry: archive.history.length,
      sessionsEnded: LIMITS.sessions - 1,
    });
    expect(game.held("points", there)).toEqual(game.held("points"));
  },
);

test("a full history that erasure has lengthened still imports, and plays on with history:false", async () => {
  const game = await fullGame("the most entries");
  const { gm, wren, bren } = game;
  await wren.press((await wren.press((await wren.run("privacy")).button("Erase"))).button("Confirm"));
  expect((await wren.run("privacy")).text).toMatch(/nothing about you/);
  expect((await gm.run("favor award", { player: bren })).text).toMatch(/history is full/);
  const { json, archive } = await exported(gm);
  const there = await importElsewhere(game, json, { history: false });
  expect((await gm.run("favor award", { player: bren }, there)).result.outcome).toBe("done");

  const { history } = archive;
  history.push(...history.slice(-3000).map((entry, i) => ({ ...entry, number: history.length + i + 1 })));
  expect((await gm.run("campaign import", { file: upload(archive) })).text).toMatch(/longer than a campaign can hold/);
});
