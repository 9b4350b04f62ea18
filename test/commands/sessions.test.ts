import { describe, expect, test } from "vitest";
import { toPng } from "../../src/core/chart.ts";
import { expectQuestion, expectRefusal } from "../support/expectations.ts";
import { gameOf, HOUR, newGame } from "../support/game.ts";

const POINTS = { points: "inspiration" };

describe("starting", () => {
  test("gives one point to each player at the table", async () => {
    const game = await gameOf(POINTS);
    await game.wren.run("character create", { name: "Twin" });
    await game.bren.run("character edit", { status: "away" });
    await game.gm.run("session start", { title: "The Ford" });
    expect(game.held("points")).toEqual([0, 0, 1]);
  });

  test("latecomers and those who return get theirs, once", async () => {
    const game = await gameOf(POINTS);
    await game.bren.run("character edit", { status: "away" });
    const join = (await game.gm.run("session start")).button("I'm playing");
    await game.bren.press(join);
    await game.join("Ada").press(join);
    await game.bren.run("character edit", { status: "away" });
    await game.bren.press(join);
    await game.wren.run("character create", { name: "Twin" });
    expect(game.held("points")).toEqual([1, 1, 1, 0]);
    await expectRefusal(game, () => game.bren.press(join), /already in/);
  });

  test("a plain roll opens nothing, and a spend opens a session with its point", async () => {
    const game = await gameOf(POINTS);
    await game.wren.run("roll", { dice: "d20" });
    expect(game.held("points")).toEqual([0, 0]);
    expect((await game.wren.run("inspire spend", { bonus: "frame" })).text).toMatch(/Session 1 has begun/);
    expect(game.held("points")).toEqual([0, 1]);
  });

  test("adopts a session that an award opened", async () => {
    const game = await gameOf(POINTS);
    await game.gm.run("inspire award", { player: game.wren });
    expect((await game.gm.run("session start")).publicText).toMatch(/Session 1\*\* begins/);
    expect([game.held("points"), game.held("cp")]).toEqual([
      [2, 1],
      [0, 0],
    ]);
  });

  test("asks about one that has seen a spend", async () => {
    const game = await gameOf(POINTS);
    await game.wren.run("inspire spend", { bonus: "frame" });
    const start = () => expectQuestion(game, () => game.gm.run("session start"), /still open/);
    await game.gm.press((await start()).button("Continue"));
    expect(game.held("points")).toEqual([0, 1]);
    const preview = await game.gm.press((await start()).button("End it"));
    expect((await game.gm.press(preview.button("Confirm"))).publicText).toMatch(
      /Session 1\*\* is a wrap.*Session 2\*\* begins/s,
    );
    expect([game.held("points"), game.held("cp")]).toEqual([
      [1, 1],
      [0, 70],
    ]);
  });

  test("turning points on mid-session grants the starting point, once", async () => {
    const game = await gameOf({ favor: true });
    await game.gm.run("session start");
    for (const points of ["inspiration", "off", "inspiration"]) await game.gm.run("campaign rules", { points });
    expect(game.held("points")).toEqual([1, 1]);
  });
});

describe("ending", () => {
  test("previews, converts exactly, and only once", async () => {
    const game = await gameOf(POINTS);
    for (const player of [game.wren, game.bren]) await game.gm.run("inspire award", { player, points: 2 });
    const preview = await expectQuestion(
      game,
      () => game.gm.run("session end"),
      /3 points × 10% of 25 → \*\*\+7\.5 CP/,
    );
    const second = await game.gm.run("session end");
    expect((await game.gm.press(preview.button("Confirm"))).publicText).toMatch(/\+7\.5 CP.*\+2\.1 CP/s);
    expect([game.held("points"), game.held("cp")]).toEqual([
      [0, 0],
      [750, 210],
    ]);
    await expectRefusal(game, () => game.gm.press(second.button("Confirm")), /No session is open/);
  });

  test("an absent player's starting point lapses, and their other points convert", async () => {
    const game = await gameOf(POINTS);
    await game.gm.run("inspire award", { player: game.wren });
    const preview = await game.gm.run("session end");
    await game.gm.press(preview.menu("Bren"));
    await game.gm.press(preview.menu("Wren"));
    expect(preview.text).toMatch(/Wren\*\*: 1 point × .* 1 point lapses/);
    await game.gm.press(preview.button("Confirm"));
    expect([game.held("points"), game.held("cp")]).toEqual([
      [0, 0],
      [250, 70],
    ]);
  });

  test("a starting point that was spent cannot lapse in an award's place", async () => {
    const game = await gameOf(POINTS);
    await game.gm.run("inspire spend", { bonus: "frame", character: "Wren" });
    await game.gm.run("inspire award", { player: game.wren, points: 2 });
    const preview = await game.gm.run("session end");
    await game.gm.press(preview.menu("Wren", "Bren"));
    await game.gm.press(preview.button("Confirm"));
    expect(game.held("cp")).toEqual([500, 0]);
  });

  test("a spend during the preview makes it ask again", async () => {
    const game = await gameOf(POINTS);
    await game.gm.run("session start");
    const preview = await game.gm.run("session end");
    await game.wren.run("inspire spend", { bonus: "frame" });
    await expectQuestion(game, () => game.gm.press(preview.button("Confirm")), /Something changed/);
  });

  test("with no level gap, the recap and the history give a percentage", async () => {
    const game = await newGame();
    await game.gm.run("inspire award", { player: game.wren, points: 2 });
    expect((await game.gm.run("session end")).text).toMatch(/missing level gap/);
    expect((await game.gm.confirm("session end")).publicText).toMatch(/30% of the level gap/);
    expect((await game.wren.run("history")).text).toMatch(/Wren gains 30% of the level gap/);
  });

  test("points that are turned off keep their balances", async () => {
    const game = await gameOf(POINTS);
    await game.gm.run("session start");
    await game.gm.run("campaign rules", { points: "off", favor: true });
    await game.gm.run("session end");
    expect([game.held("points"), game.held("cp")]).toEqual([
      [1, 1],
      [0, 0],
    ]);
  });
});

describe("between games", () => {
  test("awards bring no reminder, and do not use up the one that the real game needs", async () => {
    const game = await gameOf(POINTS);
    for (let day = 0; day < 3; day++) {
      expect((await game.gm.run("inspire award", { player: game.wren })).labels).toEqual([]);
      game.now += 24 * HOUR;
    }
    expect((await game.wren.run("roll", { dice: "d20" })).text).not.toMatch(/still open/);
    game.now += 12 * HOUR;
    expect((await game.bren.run("roll", { dice: "d20" })).labels).toContain("End session");
  });

  test("/session end says that nothing was played, until there is a roll or a spend", async () => {
    for (const [name, given] of [
      ["roll", { dice: "d6" }],
      ["inspire spend", { bonus: "frame" }],
    ] as const) {
      const game = await gameOf(POINTS);
      await game.gm.run("inspire award", { player: game.wren });
      await expectQuestion(game, () => game.gm.run("session end"), /Nothing was played/);
      await game.wren.run(name, given);
      expect((await game.gm.run("session end")).text).not.toMatch(/Nothing was played/);
    }
  });
});

describe("the reminder", () => {
  test("comes after each quiet 12 hours that follow play", async () => {
    const game = await gameOf(POINTS);
    const award = () => game.gm.run("inspire award", { player: game.wren });
    await game.wren.run("inspire spend", { bonus: "frame" });
    game.now += 12 * HOUR - 1;
    expect((await award()).labels).toEqual([]);
    game.now += 12 * HOUR;
    const end = (await award()).button("End session");
    expect((await award()).labels).toEqual([]);
    game.now += 12 * HOUR;
    expect((await award()).labels).toContain("End session");
    await expectRefusal(game, () => game.wren.press(end), /Only a GM/);
    await game.gm.press((await game.gm.press(end)).button("Confirm"));
    await game.gm.run("session start");
    await expectRefusal(game, () => game.gm.press(end), /already ended/);
  });

  test("a play-by-post table's GM turns it off, and can turn it on again", async () => {
    const game = await gameOf(POINTS);
    const nextDay = () => {
      game.now += 24 * HOUR;
      return game.wren.run("roll", { dice: "d20" });
    };
    await game.gm.run("session start");
    const off = (await nextDay()).button("We play by post");
    await expectRefusal(game, () => game.wren.press(off), /Only a GM/);
    expect((await game.gm.press(off)).publicText).toMatch(/No more reminders/);
    expect((await nextDay()).text).not.toMatch(/still open/);
    await game.gm.run("campaign rules", { reminders: true });
    expect((await nextDay()).text).toMatch(/still open/);
  });

  test("never comes to a table that only plays the Favor Die", async () => {
    const game = await gameOf({ favor: true });
    await game.gm.run("session start");
    await game.wren.run("roll", { dice: "d20" });
    game.now += 24 * HOUR;
    expect((await game.gm.run("favor award-all")).labels).toEqual([]);
  });
});

describe("the recap", () => {
  test("tells the night's story, with its moments and a chart", async () => {
    const game = await gameOf({ favor: true });
    await game.gm.run("favor award-all", { reason: "crossed the ford" });
    await game.gm.run("favor award", { player: game.bren });
    await game.bren.run("favor pass", { to: game.wren });
    game.now += 2 * HOUR;
    game.load(10, 6);
    await game.wren.run("roll", { dice: "d20", dc: 15, label: "Leap" });
    await game.wren.run("favor spend");
    game.now += HOUR;
    const recap = await game.gm.run("session end");
    expect(recap.text).toMatch(/\*\*Bren\*\* ●○○○○ d4\n.*Favor saved 1 roll\.$/);
    const story = await game.wren.press(recap.button("The story"));
    expect(story.publicText).toBe("");
    for (const line of [
      "Saved by Favor: Wren, “Leap”, 10 → 16 against DC 15",
      "Most generous: Bren, with 1 step passed",
      "Held longest: Bren's die, 3 hours and counting",
      "Wren and Bren: Favor · “crossed the ford”",
    ]) {
      expect(story.text).toContain(line);
    }
    const [chart] = recap.messages[0]?.pictures ?? [];
    expect(chart?.alt).toMatch(/Wren/);
    expect(Buffer.from(await toPng(chart?.svg ?? "")).toString("latin1", 1, 4)).toBe("PNG");

    await game.gm.run("favor award-all");
    expect((await game.wren.run("session recap", { number: 1 })).text).toBe(recap.text);
    await expectRefusal(game, () => game.wren.run("session recap", { number: 3 }), /latest is session 2/);
  });
});

test("spending Favor leaves the starting point able to lapse", async () => {
  const game = await gameOf({ favor: true, points: "inspiration" });
  await game.gm.run("favor award", { player: game.wren });
  await game.gm.run("favor spend", { character: "Wren", total: 10 });
  const marked = await game.gm.press((await game.gm.run("session end")).menu("Wren"));
  await game.gm.press(marked.button("Confirm"));
  expect(game.held("cp")).toEqual([0, 70]);
});

test("/session start adopts a session that has seen only awards and passes", async () => {
  const game = await gameOf({ favor: true });
  await game.gm.run("favor award", { player: game.wren });
  await game.wren.run("favor pass", { to: game.bren });
  expect((await game.gm.run("session start")).publicText).toMatch(/Session 1\*\* begins/);
});
