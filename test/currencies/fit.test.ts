// The harness throws on any message that Discord would reject, so playing the worst cases is most of the test.
import { expect, test } from "vitest";
import { toPng } from "../../src/core/chart.ts";
import { viewFaults } from "../discord/limits.ts";
import { type Game, newGame } from "../support/game.ts";
import { define, playing } from "./support.ts";

function boardOf(game: Game) {
  const board = game.bot.drawBoard({ serverId: game.place.serverId, campaignId: game.campaign()?.id ?? "" });
  if (!board) throw new Error("There is no board");
  return board.message;
}

// An escape doubles the length of the first, and the second takes two units of Discord's count.
test.each(["_", "🜚"])("eight currencies of six spends fit, with the longest names made of %s", async (mark) => {
  const longest = (tail: string) => mark.repeat(32 - tail.length) + tail;
  const game = await newGame();
  const gm = game.join(longest("G"), { managesServer: true });
  const player = game.join(longest("P"));
  await gm.run("campaign create", { name: longest("C"), favor: false });
  await player.run("character create", { name: longest("P") });
  await game.bren.run("character create", { name: longest("B") });
  const currencies = [..."abcdefgh"].map(longest);
  for (const [index, name] of currencies.entries()) {
    const holder = index > 5 ? { holder: "party" } : { give: true };
    await gm.run("currency add", { name, start: 90, cap: 98, end: index % 2 ? "lose" : "keep", ...holder });
    for (const tail of "123456") {
      const effect = tail === "1" ? { effect: "reroll-better" } : { effect: "add", amount: "1d6+2d8+1d10+1d12+100" };
      await gm.run("currency spend", { currency: name, name: longest(tail), on: "any", "per-roll": 9, ...effect });
      await gm.run("currency spend", { currency: name, name: "Use", effect: "note", remove: true });
    }
    await gm.run("currency add", { name });
  }
  expect(game.campaign()?.currencies.map(({ spends }) => spends.length)).toEqual(Array(8).fill(6));
  await gm.run("session start", { title: mark.repeat(100) });
  await game.wren.run("character create", { name: longest("W") });

  const label = mark.repeat(100);
  const roll = await gm.run("roll", { dice: "d20+60d6", label, dc: 90_000, character: longest("P") });
  const { menus = [] } = roll.messages[0] ?? {};
  expect(menus.map(({ choices }) => choices.length)).toEqual([25, 23]);
  for (const { key, choices } of menus) {
    for (const { value } of choices.filter((_, index) => index % 2 === 0)) {
      const { result } = await player.press({ ...roll.menu(), key, values: [value] });
      expect(result.outcome).toBe("done");
    }
  }
  for (const { value } of gm.suggest("inspire spend", "bonus").slice(0, 2)) {
    const answer = await gm.run("inspire spend", {
      bonus: value,
      currency: currencies[0] ?? "",
      character: longest("P"),
    });
    expect(answer.result.outcome).toBe("done");
  }
  await gm.confirm("undo");
  await player.run("roll", { dice: "d20 attack; d20; d20; d20; d20; d20; d20; d20; d20; 9d6", label, ac: 100 });
  await player.run("odds", { dice: `d20${"+1d4".repeat(9)}; 2d6; 3d6; 4d6; 5d6; 6d6; 7d6; 8d6; 9d6; d8`, dc: 140 });
  await player.run("inspire spend", { bonus: longest("2") });
  await player.run("inspire spend", { bonus: "nothing" });
  await gm.run("inspire award-all", { currency: currencies[0] ?? "", reason: mark.repeat(200) });
  await gm.run("inspire award-all");
  for (const topic of ["currencies", ...currencies]) await player.run("help", { topic });
  for (const name of ["help", "party show", "history", "campaign rules"]) await gm.run(name);
  await gm.run("campaign rules", { game: "pf2e" });
  expect(viewFaults(boardOf(game))).toEqual([]);
  let recap = await gm.confirm("session end");
  while (recap.labels.includes("More")) recap = await player.press(recap.button("More"));
  await gm.run("history");
  await gm.confirm("undo");
});

test.each(["[x](https://a.invalid)", "@everyone `/help` ||x||", "# **99** <t:1:R> :smile:", '</text><g a="&amp;'])(
  "a currency and a spend called “%s” stay text, in messages and in charts",
  async (name) => {
    const game = await playing([{ name, start: 5, give: true, end: "lose" }], { favor: true });
    const { gm, wren, bren } = game;
    await define(game, "spend", { currency: name, name, effect: "add", amount: "1d4", "per-roll": 2 });
    await gm.run("inspire award", { player: wren, currency: name });
    await gm.run("inspire award-all", { currency: name });
    await gm.run("inspire set", { player: wren, currency: name, points: 9 });
    await gm.run("currency set", { currency: name, points: 1 });
    await wren.run("inspire give", { to: bren, currency: name });
    await wren.confirm("inspire spend", { bonus: name });
    await wren.run("inspire spend", { bonus: "use" });
    game.load(10);
    const roll = await wren.run("roll", { dice: "d20", dc: 30 });
    await wren.press((await wren.press(roll.button(name))).button("Take it back"));
    await wren.run("roll", { dice: "d20", dc: 30, secret: true });
    await wren.run("inspire spend", { bonus: name });
    await gm.confirm("undo", { entry: game.entries().length });
    const [chart] = (await wren.run("odds", { dice: "d20", dc: 12 })).messages[0]?.pictures ?? [];
    await wren.run("help", { topic: name });
    for (const command of ["party show", "history", "help", "campaign rules"]) await wren.run(command);
    await wren.press((await gm.confirm("session end")).button("The story"));
    const board = boardOf(game);
    await gm.run("currency remove", { name });

    const texts = [board, ...game.posts.map(({ message }) => message)].map(({ text }) => text);
    const unescaped = texts.map((text) => text.replace(/\\./g, "").replace(/<\/[a-z -]+:\d+>|<t:\d{10}:R>/g, ""));
    expect(unescaped.join("\n")).not.toMatch(/\[x\]|:\/\/|@everyone|\|\||^# |\*\*99|<t:1:|:smile:|<\/text>/m);
    expect(new Set(chart?.svg.match(/(?<=<\/?)\w+/g))).toEqual(new Set(["svg", "text", "rect", "path"]));
    if (name.includes("&")) expect((await toPng(chart?.svg ?? "")).length).toBeGreaterThan(0);
  },
);
