import { describe, expect, test } from "vitest";
import { expectQuestion, expectRefusal } from "../support/expectations.ts";
import { gameOf } from "../support/game.ts";

describe("D&D 2014", () => {
  async function inspired() {
    const game = await gameOf({ points: "dnd-2014" });
    await game.gm.run("inspire award", { player: game.wren, points: 2 });
    return game;
  }

  test("one is held, through the session's end", async () => {
    const game = await inspired();
    await game.gm.confirm("session end");
    await game.gm.run("session start");
    expect([game.held("points"), game.held("spare")]).toEqual([
      [1, 0],
      [0, 0],
    ]);
    await expectRefusal(game, () => game.gm.run("inspire set", { player: game.wren, points: 2 }), /at most/);
  });

  test.each([
    ["d20", 17],
    ["d20 dis", 4],
  ])("advantage on %s gives %i from 4 and 17", async (dice, total) => {
    const game = await inspired();
    game.load(4, 17);
    expect((await game.wren.run("roll", { dice, spend: "advantage" })).total).toBe(total);
    expect(game.held("points")).toEqual([0, 0]);
  });

  test.each(["d20 adv", "d20 adv dis"])("it is not wasted on %s", async (dice) => {
    const game = await inspired();
    await expectRefusal(game, () => game.wren.run("roll", { dice, spend: "advantage" }), /would add nothing/);
  });

  test("it can go to an ally who has none", async () => {
    const game = await inspired();
    await game.wren.run("inspire give", { to: game.bren });
    expect(game.held("points")).toEqual([0, 1]);
    await expectRefusal(game, () => game.wren.run("inspire give", { to: game.bren }), /no Inspiration to give/);
    await game.gm.run("inspire award", { player: game.wren });
    await expectRefusal(game, () => game.wren.run("inspire give", { to: game.bren }), /already holds/);
  });
});

describe("D&D 2024", () => {
  test("the player picks the one die to reroll, and it stands", async () => {
    const game = await gameOf({ points: "dnd-2024" });
    await game.gm.run("inspire award", { player: game.wren });
    game.load(6, 3, 1);
    const roll = await game.wren.run("roll", { dice: "d8+d6+2" });
    const asked = await expectQuestion(game, () => game.wren.press(roll.button("Reroll")), /Which die/);
    await game.wren.press(asked.button("d6 showing 3"));
    expect([roll.total, game.held("points")]).toEqual([9, [0, 0]]);
  });

  test("only an award to a holder can be given, and only that session", async () => {
    const game = await gameOf({ points: "dnd-2024" });
    const award = () => game.gm.run("inspire award", { player: game.wren });
    await award();
    await expectRefusal(game, () => game.wren.run("inspire give", { to: game.bren }), /no spare/);
    const asked = await game.wren.press((await award()).button("Give the spare"));
    await game.wren.press(asked.button("Bren"));
    expect([game.held("points"), game.held("spare")]).toEqual([
      [1, 1],
      [0, 0],
    ]);
    await award();
    await game.gm.confirm("session end");
    expect([game.held("points"), game.held("spare")]).toEqual([
      [1, 1],
      [0, 0],
    ]);
  });
});

describe("Pathfinder", () => {
  test("one at the start, three at most, none after the end", async () => {
    const game = await gameOf({ points: "pf2e" });
    await game.gm.run("inspire award", { player: game.wren, points: 5 });
    expect(game.held("points")).toEqual([3, 1]);
    expect((await game.gm.run("inspire award", { player: game.wren })).text).toMatch(/already holds \*\*3 Hero Points/);
    const recap = await game.gm.confirm("session end");
    expect((await game.wren.press(recap.button("The story"))).text).toMatch(/Wren: 2 Hero Points\n.*already full/);
    expect([game.held("points"), game.held("cp")]).toEqual([
      [0, 0],
      [0, 0],
    ]);
  });

  test("a reroll is for a d20 check, and recover takes every point", async () => {
    const game = await gameOf({ points: "pf2e" });
    await game.gm.run("inspire award", { player: game.wren, points: 2 });
    game.load(15, 1, 1, 2);
    const check = await game.wren.run("roll", { dice: "d20" });
    expect((await game.wren.run("roll", { dice: "2d6" })).labels).toEqual([]);
    await game.wren.run("inspire spend", { bonus: "reroll" });
    expect([check.total, game.held("points")]).toEqual([2, [2, 1]]);
    await game.wren.run("inspire spend", { bonus: "recover" });
    expect(game.held("points")).toEqual([0, 1]);
  });
});

test("a change of system first says what becomes of held points", async () => {
  const game = await gameOf({ points: "inspiration" });
  await game.gm.run("inspire award", { player: game.wren, points: 4 });
  const reroll = (await game.wren.run("roll", { dice: "d20" })).button("Reroll");
  const change = () => game.gm.run("campaign rules", { points: "D&D 2014 Inspiration" });
  await game.gm.press((await expectQuestion(game, change, /Wren\*\*: 5 → 1 Inspiration/)).button("Confirm"));
  expect(game.held("points")).toEqual([1, 1]);
  await expectRefusal(game, () => game.wren.press(reroll), /rules have changed/);
});

test.each(["dnd-2014", "dnd-2024"])("in %s a natural 1 can still meet a dc", async (points) => {
  const game = await gameOf({ points });
  game.load(1);
  expect((await game.wren.run("roll", { dice: "d20+14", dc: 15 })).text).toMatch(/Meets DC 15/);
});

test("a one-die reroll of real dice takes one die", async () => {
  const game = await gameOf({ points: "dnd-2024" });
  await game.gm.run("inspire award", { player: game.wren });
  await expectRefusal(game, () => game.wren.run("inspire spend", { bonus: "reroll", dice: "8d6" }), /one die/);
});

test("a spare is given by whichever of a player's characters has it", async () => {
  const game = await gameOf({ points: "dnd-2024" });
  await game.wren.run("character create", { name: "Twin" });
  const award = await game.gm.run("inspire award", { player: game.wren, character: "Wren", points: 2 });
  await game.wren.press((await game.wren.press(award.button("Give the spare"))).button("Bren"));
  expect(game.held("points")).toEqual([1, 1, 0]);
});
