// Who sees a roll and who can spend on it, by who made it and where.
import { describe, expect, test } from "vitest";
import { expectQuestion, expectRefusal } from "../support/expectations.ts";
import { newGame, newId } from "../support/game.ts";
import { totalsOf, withFavor } from "../support/rolls.ts";

describe("hidden rolls", () => {
  test("a blind roll is for GMs, and takes only what is declared with it", async () => {
    const game = await withFavor("d4", "inspiration");
    const roll = await game.wren.run("roll", { dice: "d20+77700", blind: true, spend: "lucky" });
    expect([roll.text, roll.labels]).toEqual(["🤫 **Wren** rolls blind, for the GM's eyes, with Lucky Roll", ["View"]]);
    await expectRefusal(game, () => game.wren.press(roll.button("View")), /GMs' eyes only/);
    await expectRefusal(game, () => game.wren.run("favor spend"), /only what is declared/);
    expect((await game.gm.press(roll.button("View"))).text).toMatch(/777\d\d/);
    const undone = await game.gm.confirm("undo", { entry: game.entries().length });
    expect(undone.publicText + roll.text + (await game.wren.run("history")).text).not.toMatch(/777\d\d/);
  });

  test("a GM's secret roll for a character is hidden from its player", async () => {
    const game = await withFavor("d4");
    const roll = await game.gm.run("roll", { dice: "d20", secret: true, character: "Wren" });
    await expectRefusal(game, () => game.wren.press(roll.button("View")), /GMs' eyes only/);
    await expectRefusal(game, () => game.wren.run("favor spend"), /GM's secret/);
  });

  test("no way of asking for secrecy in the dice gives a public result unasked", async () => {
    const game = await withFavor("d4");
    expect((await game.wren.run("roll", { dice: "||d20+5||" })).publicText).toBe("🤫 **Wren** rolls in secret");
    await expectQuestion(game, () => game.wren.run("roll", { dice: "||d20+5||", secret: false }), /a secret/);
    for (const word of ["blind", "hidden", "whisper", "gmroll"]) {
      for (const dice of [`${word} d20+5`, `d20+5 ${word}`])
        await expectQuestion(game, () => game.wren.run("roll", { dice }), /Should that roll be/);
    }
  });
});

describe("a GM's rolls", () => {
  test("for a character take that player's die", async () => {
    const game = await withFavor("d4");
    game.load(10, 3);
    const roll = await game.gm.run("roll", { dice: "d20", character: "Wren" });
    await game.wren.run("favor spend");
    expect([roll.total, game.held("steps")]).toEqual([13, [0, 0]]);
  });

  test("for themselves or a creature have no buttons, and a miss is called at once", async () => {
    const game = await withFavor("d4", "inspiration");
    for (const given of [{}, { as: "Goblin" }] as Record<string, string>[]) {
      game.load(14);
      const roll = await game.gm.run("roll", { dice: "d20", dc: 15, ...given });
      expect([roll.labels, roll.text]).toEqual([[], expect.stringMatching(/Misses DC 15 by 1$/)]);
    }
    await expectRefusal(game, () => game.gm.run("roll", { dice: "d20+favor", as: "Goblin" }), /no member of the party/);
    expect(game.characters()).toHaveLength(2);
  });

  test("for a creature never take the die of the GM's own character", async () => {
    const game = await withFavor("d4");
    await game.gm.run("favor award", { player: game.gm });
    await game.gm.run("roll", { dice: "d20", as: "Goblin" });
    await expectRefusal(game, () => game.gm.run("favor spend"), /Goblin is no member/);
    await expectQuestion(game, () => game.gm.run("favor spend", { character: "Gale" }), /I see no d20 roll/);
  });

  test("a numbered creature has its kind's saved rolls, and may have its own", async () => {
    const game = await withFavor("none");
    const save = (as: string, name: string, dice: string) => game.gm.run("macro save", { as, name, dice });
    const roll = async (as: string, dice: string) => (await game.gm.run("roll", { as, dice })).total;
    await save("Goblin", "bite", "1d1+10");
    await save("Goblin", "kick", "1d1+20");
    await save("goblin 2", "kick", "1d1+30");
    expect([await roll("Goblin 2", "bite"), await roll("Goblin 2", "kick"), await roll("GOBLIN 3", "kick")]).toEqual([
      11, 31, 21,
    ]);
    await expectRefusal(
      game,
      () => game.gm.run("macro delete", { as: "Goblin 2", name: "bite" }),
      /shared by every Goblin/,
    );
    await expectRefusal(game, () => game.wren.run("roll", { dice: "bite" }), /^🎲/);
    expect(game.wren.suggest("roll", "as")).toEqual([]);
  });
});

test("away from a server that has the bot, dice are only dice", async () => {
  const game = await newGame();
  const id = newId();
  const place = { serverId: id, serverName: "", channelId: id, personal: true };
  const run = (name: string, given = {}) => game.gm.run(name, given, place);
  game.load(20, 1, 2);
  const roll = await run("roll", { dice: "d20 ac 25; 1d6" });
  expect([totalsOf(roll), roll.labels]).toEqual([[20, 3], []]);
  expect((await run("odds", { dice: "d20", dc: 11 })).text).toMatch(/\*\*50%/);
  expect((await run("help")).text).toMatch(/Here I only roll dice/);
  for (const [name, given] of [
    ["favor award", { player: game.wren }],
    ["currency add", { name: "Bennies" }],
    ["roll", { dice: "d20", spend: "favor" }],
    ["roll", { dice: "d20", as: "Goblin" }],
  ] as const)
    await expectRefusal(game, () => run(name, given), /a campaign lives on a server/);
  await expectRefusal(game, () => run("roll", { dice: "d20", blind: true }), /no campaign here/);
  expect(game.campaign(place)).toBeUndefined();
});
