import fc from "fast-check";
import { expect, test } from "vitest";
import { SYSTEMS } from "../../src/rules/presets/index.ts";
import { type Answer, type Game, gameOf, HOUR, type Player } from "../support/game.ts";
import { exported, importElsewhere, portable } from "./support.ts";

interface Move {
  game: Game;
  gm: Player;
  one: Player;
  other: Player;
  number: number;
  text: string;
}

const pick = <T>(list: readonly T[], number: number) => list[number % list.length];
const BONUSES = SYSTEMS.flatMap(({ bonuses }) => bonuses.map(({ id }) => id));

const MOVES: Record<string, (move: Move) => Promise<Answer>> = {
  favor: ({ gm, one, text }) => gm.run("favor award", { player: one, reason: text }),
  favorAll: ({ gm }) => gm.run("favor award-all"),
  points: ({ gm, one, number }) => gm.run("inspire award", { player: one, points: 1 + (number % 3) }),
  pointsAll: ({ gm, text }) => gm.run("inspire award-all", { reason: text }),
  post: ({ gm, one }) => gm.run("Award inspiration", { post: { author: one.person, proxied: false, id: "77" } }),
  set: ({ gm, one, number }) => gm.run("favor set", { player: one, die: pick(["none", "d6", "d12"], number) }),
  setPoints: ({ gm, one, number }) => gm.run("inspire set", { player: one, points: number }),
  pass: ({ one, other, number }) => one.run("favor pass", { to: other, steps: 1 + (number % 3) }),
  give: ({ one, other }) => one.run("inspire give", { to: other }),
  roll: ({ one, number, text }) => one.run("roll", { dice: "d20-3", dc: number, label: text, secret: number > 70 }),
  spendFavor: ({ one }) => one.run("favor spend"),
  spendPoint: ({ one, number }) => one.run("inspire spend", { bonus: pick(BONUSES, number) }),
  lucky: ({ one, text }) => one.run("roll", { dice: "d20", spend: "lucky", label: text }),
  macro: ({ one, text }) => one.run("macro save", { name: `my ${text}`, dice: `2d6 + 1 # ${text}` }),
  create: ({ one, text }) => one.run("character create", { name: text }),
  use: ({ one }) => one.run("character use", { name: one.actor.name }),
  rename: ({ one, text }) => one.run("character edit", { name: text }),
  sheet: ({ gm, one, number }) => gm.run("character edit", { player: one, cp: number / 100, "level-gap": number + 1 }),
  status: ({ one, number }) => one.run("character edit", { status: pick(["away", "active", "retired"], number) }),
  start: ({ gm, text }) => gm.run("session start", { title: text }),
  end: ({ gm }) => gm.run("session end"),
  rules: ({ gm, number }) =>
    gm.run("campaign rules", { points: pick([...SYSTEMS.map(({ id }) => id), "off"], number), "keep-d4": number > 50 }),
  gm: ({ gm, one, number }) => gm.run("campaign gm", { who: { kind: "user", user: one.person }, remove: number > 60 }),
  undo: ({ gm }) => gm.run("undo"),
  undoOlder: ({ game, gm, number }) => gm.run("undo", { entry: Math.max(1, game.entries().length - (number % 5)) }),
  async erase({ one }) {
    const shown = await one.run("privacy");
    return shown.labels.length > 0 ? one.press(shown.button("Erase")) : shown;
  },
};

const step = fc.record({
  name: fc.constantFrom(...Object.keys(MOVES)),
  who: fc.nat(2),
  number: fc.nat(99),
  text: fc.oneof(fc.string({ unit: "binary", maxLength: 12 }), fc.string({ maxLength: 12 })),
});

test("whatever was played comes back whole from its export", async () => {
  const seen = new Set<string>();
  const play = fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 90 }), async (steps) => {
    const game = await gameOf({ favor: true, points: "inspiration" });
    const players = [game.wren, game.bren, game.join("Zoë 🎲")];
    for (const { name, who, number, text } of steps) {
      game.now += number === 0 ? 13 * HOUR : number;
      const [one, other] = [pick(players, who), pick(players, who + 1)];
      const answer = await MOVES[name]({ game, gm: game.gm, one, other, number, text });
      if (answer.result.outcome !== "asked") continue;
      // Whichever of them was not asked is turned away.
      const first = answer.button(answer.labels[0]);
      for (const player of [game.gm, one]) await player.press(first);
    }

    const { json, archive } = await exported(game.gm);
    const there = await importElsewhere(game, json);
    expect(portable((await exported(game.gm, there)).archive)).toEqual(portable(archive));
    // The export could leave something out of both sides, so the rows are compared too.
    const rowsAt = (place = game.place) => {
      const { id, serverId: _, ...campaign } = game.campaign(place) ?? expect.unreachable();
      const characters = game.characters(place);
      const rows = [
        characters,
        characters.flatMap(game.store.macros.of),
        game.store.sessions.all(id),
        game.entries(place),
      ];
      return [campaign, rows.flat().map((row) => ({ ...row, campaignId: null, interactionId: null, part: null }))];
    };
    expect(rowsAt(there)).toEqual(rowsAt());

    for (const { deed } of archive.history) seen.add(deed.characters.includes(0) ? "erased" : deed.kind);
    game.store.close();
  });
  await fc.assert(play, { seed: 2026, numRuns: 30 });
  expect([...seen].sort().join(" ")).toBe(
    "arrive award create edit end erased give gm pass rules set spend start undo use",
  );
});
