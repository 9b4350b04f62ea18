import { expect, test } from "vitest";
import { Server } from "../discord/stand-in/server.ts";
import { eventually, replies, reply } from "../discord/waiting.ts";
import { award, diceOf, hosting } from "./hosting.ts";

const namesOf = ({ files }) => files.map(({ name }) => name);
const EXPORT = [expect.stringMatching(/\.json$/), expect.stringMatching(/\.csv$/)];

test("a campaign is exported, imported on another server, and deleted", async () => {
  const { discord, server, start, query } = await hosting();
  const other = new Server(discord);
  await start();
  await reply(award(server.sam));
  await reply(server.gm.run("party board"));
  const board = server.feed.find(({ pinned }) => pinned);

  const exported = await reply(server.gm.run("campaign export"));
  expect([exported.private, namesOf(exported)]).toEqual([true, EXPORT]);

  const offer = await reply(other.gm.run("campaign import", { file: exported.files[0] }));
  expect(offer.private).toBe(true);
  const arrival = await reply(other.gm.press(offer, "Confirm"));
  expect([offer.rows, other.feed]).toEqual([[], [arrival]]);
  expect(await diceOf(other, [server.sam])).toEqual([4]);

  const question = await reply(server.gm.run("campaign delete"));
  expect([question.private, namesOf(question)]).toEqual([true, [EXPORT[0]]]);
  const [keepsake, news] = await replies(server.gm.press(question, "Confirm"), 2);
  expect([question.rows, news.private, keepsake.private, namesOf(keepsake)]).toEqual([[], false, true, EXPORT]);
  expect(namesOf(question)).toEqual([EXPORT[0]]);
  await eventually(() => expect(board).toMatchObject({ text: expect.stringContaining("deleted"), rows: [] }));
  expect(query("select server_id from campaigns")).toEqual([other.id]);
});

test("slow work that follows a question answers in private: the board, odds and erasure", async () => {
  const { server, start, query } = await hosting();
  const { gm, sam } = server;
  await start();

  const whichRules = await reply(gm.run("party board"));
  const posted = await reply(gm.press(whichRules, "Favor Die"));
  expect([whichRules.private, whichRules.rows, posted.private]).toEqual([true, [], true]);
  const board = server.feed.find(({ pinned }) => pinned);
  await reply(award(sam));
  await eventually(() => expect(board.text).toContain("Sam"));
  const seenByAll = server.feed;

  const whichDice = await reply(sam.run("odds", { dice: "20", dc: 11 }));
  const odds = await reply(sam.press(whichDice, whichDice.rows[0][0].label));
  expect([whichDice.rows, odds.text]).toEqual([[], expect.stringContaining("50%")]);
  await eventually(() => expect(odds.files).toMatchObject([{ alt: expect.stringContaining("chart") }]));

  const copy = await reply(sam.run("privacy"));
  expect(String(copy.files[0].data)).toContain("Sam");
  const sure = await reply(sam.press(copy, "Erase my data"));
  const erased = await reply(sam.press(sure, "Confirm"));
  expect([sure.rows, erased.text]).toEqual([[], expect.stringContaining("Erased")]);
  expect(query("select user_id from characters")).not.toContain(sam.id);
  await eventually(() => expect(board.text).not.toContain("Sam"));
  expect(server.feed).toEqual(seenByAll);
});

test("a form is answered though its check was deleted meanwhile", async () => {
  const { discord, server, start } = await hosting();
  const bot = await start();
  await reply(award(server.sam));
  const check = await reply(server.gm.run("check", { roll: "Stealth" }));
  const opened = server.sam.press(check, "Roll");
  await eventually(() => expect(opened.form).toBeDefined());
  discord.messages.all.delete(check.id);
  const sent = server.sam.submit(opened, { bonus: "+3" });
  await eventually(() => expect(bot.interactions().map(({ id }) => id)).toContain(sent.payload.id));
  expect(sent.callback).toBe(4);
  expect(server.feed.filter(({ text }) => text.includes("Stealth"))).toEqual([sent.messages[0]]);
});
