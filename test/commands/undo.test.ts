import { describe, expect, test } from "vitest";
import type { Place } from "../../src/core/people.ts";
import { expectQuestion, expectRefusal } from "../support/expectations.ts";
import { type Game, gameOf, MINUTE, type Player } from "../support/game.ts";

describe("undo", () => {
  test("asks, then adds an entry and erases none", async () => {
    const game = await gameOf({ favor: true });
    await game.gm.run("favor award-all", { reason: "by mistake" });
    const asked = await expectQuestion(game, () => game.gm.run("undo"), /by mistake.*Wren: d4 → no die/s);
    await game.gm.press(asked.button("Confirm"));
    expect(game.held("steps")).toEqual([0, 0]);
    expect((await game.gm.run("history")).text).toMatch(/Gale undid #5.*~~Gale awarded .*by mistake.*~~ undone by #6/s);
    await expectRefusal(game, () => game.gm.run("undo", { entry: 5 }), /already undone/);
    await expectRefusal(game, () => game.gm.run("undo", { entry: 6 }), /itself an undo/);
    await expectRefusal(game, () => game.gm.run("undo", { entry: 7 }), /no entry #7/);
  });

  test("a later entry on the same balance stands in the way until it is undone", async () => {
    const game = await gameOf({ favor: true, points: "inspiration" });
    await game.gm.run("favor award", { player: game.wren });
    await game.wren.run("inspire spend", { bonus: "frame" });
    await game.wren.run("favor pass", { to: game.bren });
    await expectRefusal(game, () => game.gm.run("undo"), /#7 has to be undone first.*Wren passed/s);
    await game.wren.confirm("undo");
    await game.gm.confirm("undo");
    expect([game.held("steps"), game.held("points")]).toEqual([
      [0, 0],
      [0, 1],
    ]);
  });

  test("a player undoes only their own pass, within five minutes", async () => {
    const game = await gameOf({ favor: true });
    await game.gm.run("favor set", { player: game.wren, die: "d8" });
    await game.wren.run("favor pass", { to: game.bren });
    const entry = game.entries().length;
    await expectRefusal(game, () => game.bren.run("undo", { entry }), /only their own pass/);
    game.now += 5 * MINUTE;
    expect(game.wren.suggest("undo", "entry")).toEqual([
      { value: entry, label: `#${entry} Wren passed 1 step to Bren` },
    ]);
    const asked = await expectQuestion(game, () => game.wren.run("undo"), /Undo/);
    game.now += 1;
    await expectRefusal(game, () => game.wren.press(asked.button("Confirm")), /within five minutes/);
    await game.wren.run("favor spend", { total: 1 });
    await expectRefusal(game, () => game.wren.run("undo"), /only their own pass/);
  });

  test.each([
    ["Spend Favor", "Favor"],
    ["Reroll", "Reroll"],
  ])("undoing %s gives it back and marks the roll", async (label, name) => {
    const game = await gameOf({ favor: true, points: "inspiration" });
    await game.gm.run("favor award", { player: game.wren });
    game.load(10, 3);
    const roll = await game.wren.run("roll", { dice: "d20" });
    await game.wren.press(roll.button(label));
    await game.gm.confirm("undo", { entry: game.entries().length });
    expect([roll.total, game.held("steps"), game.held("points")]).toEqual([10, [1, 0], [1, 1]]);
    expect(roll.text).toContain(`Undone by a GM: ${name}`);
    expect(roll.labels).toContain(label);
  });

  test("an award to a bystander says that their new character stays", async () => {
    const game = await gameOf({ points: "inspiration" });
    await game.gm.run("inspire award", { player: game.join("Ada") });
    expect((await game.gm.run("undo")).text).toMatch(/Ada stays in the party/);
    await game.gm.run("inspire award", { player: game.wren });
    expect((await game.gm.run("undo")).text).not.toMatch(/stays/);
  });

  test("Confirm keeps to the entry that was shown", async () => {
    const game = await gameOf({ favor: true });
    await game.gm.run("favor award", { player: game.wren });
    const asked = await game.gm.run("undo");
    await game.gm.run("favor award", { player: game.bren });
    await game.gm.press(asked.button("Confirm"));
    expect(game.held("steps")).toEqual([0, 1]);
  });

  test("sets and edits come back", async () => {
    const game = await gameOf({ favor: true });
    const before = game.characters();
    await game.gm.run("favor set", { player: game.wren, die: "d12" });
    await game.gm.run("character edit", { player: game.wren, name: "Oaf", cp: 4, status: "away" });
    await game.gm.confirm("undo");
    await game.gm.confirm("undo");
    expect(game.characters()).toEqual(before);
  });

  test("undoing a session's end reopens it, with its points and its rolls", async () => {
    const game = await gameOf({ points: "inspiration" });
    await game.gm.run("session start");
    const roll = await game.wren.run("roll", { dice: "d20" });
    await game.gm.confirm("session end");
    expect((await game.gm.confirm("undo")).publicText).toMatch(/Session 1 is open again/);
    expect([game.held("points"), game.held("cp")]).toEqual([
      [1, 1],
      [0, 0],
    ]);
    await game.wren.press(roll.button("Reroll"));
    expect(game.held("points")).toEqual([0, 1]);
  });

  test("an end is not undone once the next session has seen play", async () => {
    const game = await gameOf({ favor: true });
    await game.gm.run("favor award-all");
    await game.gm.run("session end");
    const entry = game.entries().length;
    await game.gm.run("favor award-all");
    await expectRefusal(game, () => game.gm.run("undo", { entry }), /stands in the way/);
  });
});

describe("history", () => {
  test("pages through every entry, and filters by player and session", async () => {
    const game = await gameOf({ favor: true });
    for (let i = 0; i < 20; i++) await game.gm.run("favor award", { player: game.wren });
    await game.gm.run("session end");
    await game.gm.run("favor award", { player: game.bren });
    const numbers = (text: string) => [...text.matchAll(/^`#(\d+)`/gm)].map(([, number]) => Number(number));
    const pages = await game.bren.run("history");
    const seen = numbers(pages.text);
    while (pages.labels.includes("Older")) seen.push(...numbers((await game.bren.press(pages.button("Older"))).text));
    expect(seen).toEqual(
      game
        .entries()
        .map(({ number }) => number)
        .reverse(),
    );
    expect(numbers((await game.gm.run("history", { session: 2 })).text)).toEqual([27, 26]);
    expect(numbers((await game.gm.run("history", { player: game.bren })).text)).toEqual([27, 25, 3]);
  });

  test("a reason leaves its channel only in private, for GMs and its recipient", async () => {
    const game = await gameOf({ favor: true });
    const whispers = game.channel();
    await game.gm.run("favor award", { player: game.wren, reason: "is the traitor" }, whispers);
    const tells = async (answer: Promise<{ text: string }>) => (await answer).text.includes("traitor");
    expect(await tells(game.gm.run("history"))).toBe(true);
    expect(await tells(game.wren.run("history"))).toBe(true);
    expect(await tells(game.bren.run("history", {}, whispers))).toBe(true);
    expect(await tells(game.bren.run("history"))).toBe(false);
    expect((await game.gm.confirm("undo")).publicText).not.toContain("traitor");
  });

  const SECRET = "the traitor";
  test.each<[string, (game: Game, place: Place) => Promise<unknown>]>([
    ["an award's reason", (game, place) => game.gm.run("favor award", { player: game.wren, reason: SECRET }, place)],
    [
      "a CP award's reason",
      (game, place) => game.gm.run("cp award", { amount: 1, player: game.wren, reason: SECRET }, place),
    ],
    [
      "a spend's label",
      async (game, place) => {
        game.load(14, 4);
        await game.wren.run("roll", { dice: "d20", dc: 15, label: SECRET }, place);
        await game.wren.run("favor spend", {}, place);
      },
    ],
  ])("%s stays out of another channel's history, recap and undo", async (_, act) => {
    const game = await gameOf({ favor: true });
    const whispers = game.channel();
    await game.gm.run("favor award-all");
    await act(game, whispers);
    const entry = game.entries().length;
    async function recapIn(place: Place, reader: Player) {
      const recap = await game.gm.run("session recap", {}, place);
      const story = await reader.press(recap.button("The story"));
      return JSON.stringify([recap.messages, story.messages]);
    }
    expect(await recapIn(whispers, game.bren)).toContain(SECRET);
    expect((await game.bren.run("history", {}, whispers)).text).toContain(SECRET);
    for (const reader of [game.bren, game.gm]) expect(await recapIn(game.place, reader)).not.toContain(SECRET);
    for (const given of [{}, { player: game.wren }, { session: 1 }] as const)
      expect((await game.bren.run("history", given)).text).not.toContain(SECRET);
    const undone = await game.gm.confirm("undo", { entry });
    expect(undone.publicText).toContain(`undid #${entry}`);
    expect(undone.publicText).not.toContain(SECRET);
  });
});

test("a starting point that was undone stays undone", async () => {
  const game = await gameOf({ points: "inspiration" });
  await game.gm.run("session start");
  await game.join("Ada").run("character create", { name: "Ada" });
  await game.gm.confirm("undo", { entry: game.entries().length });
  expect(game.held("points")).toEqual([1, 1, 0]);
});

test.each(["pf2e", "inspiration"])(
  "in %s, a point spent in an ended session does not come back in the next",
  async (points) => {
    const game = await gameOf({ points });
    await game.wren.run("inspire spend", { bonus: "reroll", dice: "d20" });
    const entry = game.entries().length;
    await game.gm.confirm("session end");
    await expectRefusal(game, () => game.gm.run("undo", { entry }), /ended session 1/);
  },
);

test("a spare does not come back under another system", async () => {
  const game = await gameOf({ points: "dnd-2024" });
  await game.gm.run("inspire award", { player: game.wren, points: 2 });
  await game.gm.confirm("session end");
  await game.gm.confirm("campaign rules", { points: "dnd-2014" });
  await expectRefusal(game, () => game.gm.run("undo"), /another points system/);
});

test("undoing Advantage says that its dice must be rolled again", async () => {
  const game = await gameOf({ points: "dnd-2014" });
  await game.gm.run("inspire award", { player: game.wren });
  const roll = await game.wren.run("roll", { dice: "d20", spend: "advantage" });
  await game.gm.confirm("undo", { entry: game.entries().length });
  expect(roll.text).toMatch(/Undone by a GM: Advantage.*roll again/s);
});
