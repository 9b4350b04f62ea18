import { describe, expect, test, vi } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { OPEN_GAMES } from "../../src/core/play.ts";
import { expectRefusal } from "../support/expectations.ts";
import { type Game, gameOf, newGame } from "../support/game.ts";
import { longCampaign } from "./long-campaign.ts";

async function marches(characters: number, sessions = 0) {
  const game = await newGame();
  return { game, ...(await longCampaign(game, { players: 150, characters, sessions })) };
}

function alter(game: Game, fields: object) {
  game.store.campaigns.save(Object.assign(game.campaign() ?? expect.unreachable(), fields));
}

describe("with 1,000 characters", () => {
  test("the party pages through each of them once, either way, and narrows to one player", async () => {
    const { game, players } = await marches(1000);
    const heroes = (text: string) => [...text.matchAll(/Hero (\d+)/g)].map(([, number]) => Number(number));
    const list = await game.wren.run("party show");
    const seen = heroes(list.text);
    expect([seen[0], list.text]).toEqual([851, expect.stringContaining("1 to 20 of 1000")]);
    while (list.labels.includes("More")) seen.push(...heroes((await game.wren.press(list.button("More"))).text));
    expect([seen.length, new Set(seen).size]).toEqual([1000, 1000]);
    expect(heroes((await game.wren.press(list.button("Back"))).text)).toEqual(seen.slice(960, 980));
    expect(heroes((await game.wren.run("party show", { player: players[149] })).text)).toEqual([
      900, 150, 300, 450, 600, 750,
    ]);
  });

  test("the board shows those who are in a game first, and counts the rest", async () => {
    const { game, players, board } = await marches(1000);
    await game.gm.run("session start");
    await players[4].run("session join", { character: "Hero 5" });
    expect(board()).toMatch(/1 game open\n\*\*Hero 5\*\*.*session 1 in/);
    expect(board()).toMatch(/…and 980 more/);
  });

  test("a GM finds anyone by name, in any case and alphabet, and namesakes are told apart", async () => {
    const { game, players } = await marches(1000);
    await players[0].run("character edit", { name: "Éowa" });
    await players[1].run("character edit", { name: "hero 777" });
    const offered = (typed: string) => game.gm.suggest("cp award", "character", typed).map(({ value }) => value);
    expect([offered("").length, offered("her").length, offered("éOW"), offered("%")]).toEqual([25, 25, ["Éowa"], []]);
    expect(offered("777").sort()).toEqual(["Hero 777 (Player 26)", "hero 777 (Player 1)"]);
    await expectRefusal(game, () => game.gm.run("cp award", { amount: 1, character: "Hero 777" }), /More than one/);
    for (const character of ["ÉOWA", "“Hero 5”", "Hero 777 (Player 26)"])
      await game.gm.run("cp award", { amount: 1, character });
    expect(game.characters().flatMap(({ number, cp }) => (cp > 0 ? number : []))).toEqual([5, 777, 901]);
  });

  test("a game night reads only the characters who are in it or on screen", async () => {
    const { game, players, board } = await marches(1000, 10);
    const { gm } = game;
    const readsAll = vi.spyOn(game.store.characters, "all");
    await gm.run("session start");
    await gm.run("favor award", { player: players[0] });
    await players[0].run("favor pass", { to: players[1] });
    await players[0].run("roll", { dice: "d20", spend: "favor" });
    await gm.run("cp award", { amount: 1, character: "Hero 3" });
    await gm.confirm("undo");
    for (const name of ["party show", "history"]) await gm.run(name, {}, game.channel());
    gm.suggest("character edit", "character", "hero");
    expect(board()).toContain("Hero 901");
    expect((await gm.confirm("session end")).publicText).toMatch(/Session 11\*\* is a wrap/);
    expect(readsAll).not.toHaveBeenCalled();
  });
});

test("in a long history, Older reaches a player's entries from years ago, and an undo says when it can't look that far", async () => {
  const game = await newGame();
  await longCampaign(game, { players: 5, characters: 5, sessions: 0 });
  await game.gm.run("favor award", { player: game.wren, reason: "came just once" });
  const award = game.entries().at(-1) ?? expect.unreachable();
  game.store.ledger.append({
    ...award,
    number: 100_000,
    interactionId: null,
    action: { kind: "use", characters: [1] },
    changes: [],
  });
  alter(game, { lastEntry: 100_000 });
  const history = await game.wren.run("history", { player: game.wren });
  expect(history.text).toContain("came just once");
  await game.gm.run("favor award", { player: game.wren }, game.channel());
  const recent = await game.wren.run("history", { player: game.wren });
  expect(recent.text).not.toContain("came just once");
  expect((await game.wren.press(recent.button("Older"))).text).toContain("came just once");
  await game.gm.confirm("undo");
  await expectRefusal(game, () => game.gm.run("undo", { entry: award.number }), /too far back/);
});

describe("players alone can't use up what a GM needs", () => {
  test("of characters, and GMs hear of it from three quarters full", async () => {
    const few = await marches(750);
    expect((await few.game.gm.run("session start")).text).not.toMatch(/GMs:/);
    expect((await few.game.wren.run("session join")).text).toMatch(/GMs: 751 of 1000 characters/);

    const { game } = await marches(LIMITS.charactersByPlayers);
    expect((await game.gm.run("session start")).text).toMatch(/GMs: 950 of 1000 characters/);
    await expectRefusal(game, () => game.wren.run("character create", { name: "Wren" }), /is full/);
    expect((await game.gm.run("favor award", { player: game.wren })).publicText).toMatch(/Wren/);

    const full = (await marches(LIMITS.characters)).game;
    await expectRefusal(full, () => full.gm.run("favor award", { player: full.wren }), /make room by retiring/);
    await full.gm.run("character edit", { character: "Hero 1", status: "retired" });
    expect((await full.gm.run("favor award", { player: full.wren })).publicText).toMatch(/Wren/);
  });

  test("of the history, and a table that never starts a session is warned too", async () => {
    const game = await gameOf({ favor: true });
    const award = () => game.gm.run("favor award", { player: game.wren });
    await award();
    alter(game, { historyBytes: 0.76 * LIMITS.historyBytes - 1 });
    expect((await award()).text).toMatch(/three quarters full/);
    expect((await award()).text).not.toMatch(/three quarters full/);
    alter(game, { historyBytes: 0.9 * LIMITS.historyBytes });
    await expectRefusal(game, () => game.wren.run("favor pass", { to: game.bren }), /history is full/);
    expect((await award()).publicText).toMatch(/earns Favor/);
    alter(game, { historyBytes: LIMITS.historyBytes });
    await expectRefusal(game, award, /campaign archive/);
    expect((await game.gm.run("session end")).publicText).toMatch(/is a wrap/);
  });

  test("of open games: a spend goes on without one", async () => {
    const { game, players } = await marches(150);
    await game.gm.run("session start");
    const first = game.store.sessions.open(game.campaign()?.id ?? "")[0];
    function openUpTo(last: number) {
      for (let number = (game.campaign()?.lastSession ?? 0) + 1; number <= last; number++)
        game.store.sessions.add({ ...first, number, channelId: game.channel().channelId });
      alter(game, { lastSession: last });
    }
    openUpTo(OPEN_GAMES.byPlayers);
    const spent = await players[0].run("favor spend", { total: 5 }, game.channel());
    expect([spent.result.outcome, game.campaign()?.lastSession]).toEqual(["done", OPEN_GAMES.byPlayers]);
    expect((await game.gm.run("session start", {}, game.channel())).publicText).toMatch(/begins/);
    openUpTo(OPEN_GAMES.most);
    await expectRefusal(game, () => game.gm.run("session start", {}, game.channel()), /200 games open/);
  });
});
