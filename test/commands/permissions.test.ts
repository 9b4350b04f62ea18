import { expect, test } from "vitest";
import { commands } from "../../commands/index.ts";
import { type ButtonName, keyOf } from "../../src/core/keys.ts";
import { expectRefusal } from "../support/expectations.ts";
import { type Answer, type Game, gameOf, newId, type Player } from "../support/game.ts";

/**
 * Gale runs the campaign, Wren made the rolls and Bren is their ally. The manager has Manage Server, the rival runs
 * another campaign on the server, and the foreigner is Gale on another server, with the same ids in hand.
 */
const WHO = ["gm", "wren", "bren", "manager", "rival", "foreigner"] as const;
type Who = (typeof WHO)[number];

const GM: Who[] = ["gm"];
const PLAYERS: Who[] = ["wren", "bren"];
const HERE: Who[] = ["gm", "wren", "bren", "manager", "rival"];
const ANYONE: Who[] = [...WHO];

async function setUp() {
  const game = await gameOf({ favor: true, points: "dnd-2024" });
  const { gm, wren, bren } = game;
  const rival = game.join("Orin", { roles: [{ id: "7", name: "GM" }] });
  await rival.run("campaign create", { name: "Second" }, game.channel());
  const abroad = game.channel({ serverId: newId() });
  await gm.run("campaign create", { name: "Abroad" }, abroad);
  const manager = game.join("Mara", { managesServer: true });
  const ada = game.join("Ada");
  await ada.run("character create", { name: "Ada" });
  for (const player of [wren, bren]) {
    await player.run("character create", { name: "Twin" });
    await player.run("macro save", { name: "climb", dice: "d20" });
    await gm.run("inspire award", { player, points: 2 });
  }
  await gm.run("favor award-all");
  gm.actor.managesServer = false;
  const idOf = (answer: Answer) => answer.button("Spend Favor").key.split(":")[2];
  const secret = idOf(await wren.run("roll", { dice: "d20", secret: true }));
  const roll = idOf(await wren.run("roll", { dice: "d20" }));
  const people = { gm, wren, bren, manager, rival, foreigner: gm };
  return { game, people, abroad, ada, roll, secret, id: game.campaign()?.id };
}

type Setting = Awaited<ReturnType<typeof setUp>>;
type Given = Parameters<Player["run"]>[1];

const emptyFile = { name: "a.json", size: 0, read: async () => new Uint8Array() };

const COMMANDS: Record<string, [Who[], (setting: Setting) => Given]> = {
  roll: [HERE, () => ({ dice: "d20" })],
  odds: [HERE, () => ({ dice: "d20" })],
  "favor spend": [PLAYERS, () => ({ total: 3 })],
  "favor pass": [["gm", "wren"], ({ ada }) => ({ to: ada, from: "Twin (Wren)" })],
  "favor award": [GM, ({ ada }) => ({ player: ada })],
  "favor award-all": [GM, () => ({})],
  "favor set": [GM, ({ ada }) => ({ player: ada, die: "d8" })],
  "inspire spend": [PLAYERS, () => ({ bonus: "reroll" })],
  "inspire give": [PLAYERS, ({ ada }) => ({ to: ada })],
  "inspire award": [GM, ({ ada }) => ({ player: ada })],
  "inspire award-all": [GM, () => ({})],
  "inspire set": [GM, ({ ada }) => ({ player: ada, points: 1 })],
  "Award inspiration": [GM, ({ ada }) => ({ post: { id: "1", proxied: false, author: ada.person } })],
  "party show": [HERE, () => ({})],
  "party board": [GM, () => ({})],
  "session start": [GM, () => ({})],
  "session end": [GM, () => ({})],
  "session recap": [HERE, () => ({})],
  undo: [GM, ({ game }) => ({ entry: game.entries().length })],
  history: [HERE, () => ({})],
  "character create": [HERE, () => ({ name: "Newt" })],
  "character use": [["gm", "wren"], () => ({ name: "Wren" })],
  "character edit": [["gm", "wren"], ({ game }) => ({ player: game.wren, name: "Newt" })],
  "macro save": [["gm", "wren"], () => ({ name: "swim", dice: "d20", character: "Wren" })],
  "macro list": [["gm", "wren"], () => ({ character: "Wren" })],
  "macro delete": [PLAYERS, () => ({ name: "climb" })],
  "campaign create": [["manager"], () => ({ name: "Third" })],
  "campaign rules": [GM, () => ({ favor: false })],
  "campaign gm": [["gm", "manager"], ({ ada }) => ({ who: { kind: "user", user: ada.person } })],
  "campaign use": [GM, () => ({ name: "Kyrell", scope: "category" })],
  "campaign export": [GM, () => ({})],
  "campaign import": [["manager"], () => ({ file: emptyFile })],
  "campaign delete": [GM, () => ({})],
  privacy: [HERE, () => ({})],
  help: [HERE, () => ({})],
};

type Parts = (setting: Setting) => (string | number | undefined)[] | Promise<string[]>;

async function partsOf(answer: Promise<Answer>) {
  return (await answer).button("Cancel").key.split(":").slice(2);
}

async function pendingImport({ game, people }: Setting) {
  const data = (await game.gm.run("campaign export")).files[0]?.data;
  return partsOf(people.manager.run("campaign import", { file: { ...emptyFile, read: async () => data } }));
}

const BUTTONS: Record<ButtonName, [Who[], Parts]> = {
  answer: [GM, ({ game }) => partsOf(game.gm.run("undo"))],
  award: [GM, ({ id }) => [id, "favor"]],
  bonus: [["wren"], ({ roll }) => [roll, "reroll"]],
  end: [GM, ({ id }) => [id, 1]],
  erase: [ANYONE, () => []],
  favor: [["wren"], ({ roll }) => [roll]],
  give: [PLAYERS, ({ id }) => [id]],
  history: [HERE, ({ id }) => [id]],
  import: [["manager"], pendingImport],
  join: [["gm", "manager", "rival"], ({ id }) => [id]],
  macros: [["gm", "wren"], ({ id }) => [id, 1, 0]],
  party: [HERE, ({ id }) => [id, 0]],
  pass: [["bren"], ({ roll }) => [roll]],
  recap: [HERE, ({ id }) => [id, 1, 0, "open"]],
  view: [["gm", "wren"], ({ secret }) => [secret]],
};

async function expectMay(may: boolean, game: Game, act: () => Promise<Answer>) {
  if (may) expect((await act()).result.outcome).not.toBe("refused");
  else await expectRefusal(game, act, /./);
}

test("no command or button is left out, and those marked for GMs are", () => {
  expect(Object.keys(COMMANDS).sort()).toEqual(commands.map(({ name }) => name).sort());
  const handled = commands.flatMap(({ buttons = {} }) => Object.keys(buttons));
  expect(Object.keys(BUTTONS).sort()).toEqual(["answer", ...handled].sort());
  for (const { name } of commands.filter(({ gm }) => gm)) expect(COMMANDS[name]?.[0]).not.toContain("wren");
});

test.each(Object.entries(COMMANDS))("who may run %s", async (name, [allowed, given]) => {
  for (const who of HERE) {
    const setting = await setUp();
    await expectMay(allowed.includes(who), setting.game, () => setting.people[who].run(name, given(setting)));
  }
});

test.each(Object.entries(BUTTONS))("who may press %s", async (name, [allowed, parts]) => {
  for (const who of WHO) {
    const setting = await setUp();
    const { game, people, abroad } = setting;
    const key = keyOf(name as ButtonName, ...(await parts(setting)));
    const post = { id: "1", place: who === "foreigner" ? abroad : game.place, message: { text: "" } };
    await expectMay(allowed.includes(who), game, () => people[who].press({ post, key }));
  }
});
