import { PermissionFlagsBits as Permission } from "discord.js";
import { describe, expect, test } from "vitest";
import { connected } from "./scripted.ts";
import { eventually, gate, reply } from "./waiting.ts";

const AWARD = { saved: true, messages: [{ text: "Sam has a d4" }, { text: "Set up" }] };
const TOO_LATE = { status: 404, code: 10062 };
const SERVER_ERROR = { status: 503 };
const texts = (messages) => messages.map(({ text }) => text);

describe("a saved change is announced once", () => {
  test.each([
    ["a rate limit", [{ status: 429, retryAfter: 0.05 }]],
    ["two server errors", [SERVER_ERROR, SERVER_ERROR]],
    ["a request that is lost", [{ silent: true }]],
    ["a connection that is reset", [{ silent: true, reset: true }]],
    ["an answer that lands but is never confirmed", [{ silent: true, lands: true }]],
    ["an answer that lands, and a retry that is too late", [{ ...SERVER_ERROR, lands: true }, TOO_LATE]],
  ])("as a reply, after %s", async (_, troubles) => {
    const { discord, server, play } = await connected({ timing: { answerTry: 300 } });
    discord.fail(/callback/, ...troubles);
    const { messages } = await play(AWARD);
    expect(texts(messages)).toEqual(["Sam has a d4", "Set up"]);
    expect(server.feed).toEqual(messages);
  });

  test.each([
    ["a missed deadline", [TOO_LATE]],
    ["a rate limit that outlasts the deadline", [{ status: 429, retryAfter: 60 }]],
    ["rate limits to the last try", Array(4).fill({ status: 429, retryAfter: 0.01 })],
    ["server errors to the last try", Array(4).fill(SERVER_ERROR)],
  ])("in the channel, after %s", async (_, troubles) => {
    const { discord, server, play } = await connected();
    discord.fail(/callback/, ...troubles);
    discord.fail(/POST \/channels/, { ...SERVER_ERROR, lands: true });
    expect((await play(AWARD)).messages).toEqual([]);
    expect(texts(server.feed)).toEqual(["Sam has a d4", "Set up"]);
  });

  test("as a follow-up, after that has met a rate limit, a reset and a server error", async () => {
    const { discord, play } = await connected();
    discord.fail(/POST \/webhooks/, { status: 429, retryAfter: 0.05 }, { silent: true, reset: true }, SERVER_ERROR);
    expect(texts((await play(AWARD)).messages)).toEqual(["Sam has a d4", "Set up"]);
  });

  test("in the channel, when only the follow-up fails", async () => {
    const { discord, server, play } = await connected();
    discord.fail(/POST \/webhooks/, { status: 404, code: 10015 });
    await play(AWARD);
    expect(texts(server.feed)).toEqual(["Sam has a d4", "Set up"]);
  });

  test("on the pressed message too", async () => {
    const { discord, server, play } = await connected();
    const [roll] = (await play({ messages: [{ text: "12", buttons: [{ key: "spend", label: "Spend" }] }] })).messages;
    discord.fail(/callback/, TOO_LATE);
    await play({ saved: true, update: { text: "15" }, messages: [{ text: "Spent" }] }, () =>
      server.sam.press(roll, "Spend"),
    );
    expect(texts(server.feed)).toEqual(["15", "Spent"]);
  });
});

describe("a lost reply stays out of the channel", () => {
  test.each([
    ["when it is private", { saved: true, messages: [{ text: "Secret 17", private: true }] }, 0n],
    ["when nothing was saved", { messages: [{ text: "55%" }] }, 0n],
    ["when the bot may not post there", AWARD, Permission.SendMessages],
  ])("%s", async (_, result, withheld) => {
    const { discord, server, play, finished } = await connected();
    server.botPermissions &= ~withheld;
    discord.fail(/callback/, TOO_LATE);
    expect(await finished(await play(result))).toMatchObject({ level: 40, replyErrors: [TOO_LATE] });
    expect(discord.called(/channels/)).toEqual([]);
  });
});

describe("a reply that Discord objects to", () => {
  test.each([200000, 240000])("with filter error %i gives way to words that no user wrote", async (code) => {
    const { discord, server, play } = await connected();
    discord.trouble = ({ body }) => (JSON.stringify(body).includes("rude") ? { status: 400, code } : undefined);
    await play({ saved: true, messages: [{ text: "For being rude" }] });
    expect(texts(server.feed)).toEqual([expect.stringMatching(/That counted.*AutoMod/)]);
  });

  test("does not overwrite the pressed message with the apology", async () => {
    const { discord, server, play } = await connected();
    const [roll] = (await play({ messages: [{ text: "12", buttons: [{ key: "spend", label: "Spend" }] }] })).messages;
    discord.fail(/callback/, { status: 400, code: 200000 });
    const press = await play({ update: { text: "rude" }, messages: [] }, () => server.sam.press(roll, "Spend"));
    expect(roll.text).toBe("12");
    expect(press.messages).toMatchObject([{ private: true, text: expect.stringContaining("AutoMod") }]);
  });

  test.each([
    [{ status: 413, code: 40005 }, "too big"],
    [{ status: 403, code: 50013 }, "Attach Files"],
  ])("for its file (%o) says why", async (trouble, words) => {
    const { discord, play } = await connected();
    discord.fail(/PATCH \/webhooks/, trouble);
    const files = [{ name: "table.json", data: Buffer.from("{}") }];
    const { messages } = await play({ messages: [{ text: "Here", private: true, files }] });
    expect(messages).toMatchObject([{ private: true, text: expect.stringContaining(words) }]);
  });
});

describe("the error boundary", () => {
  test("tells the user privately, and logs where it happened without their words", async () => {
    const { server, bot, lines, finished } = await connected();
    bot.handle.mockRejectedValueOnce(new RangeError("cannot read\n    at my diary"));
    const exchange = server.sam.run("try all", { words: "my diary" });
    expect(await reply(exchange)).toMatchObject({ private: true, text: expect.stringContaining("went wrong") });
    const frames = expect.arrayContaining([expect.stringContaining("troubles.test.ts")]);
    expect(await finished(exchange)).toMatchObject({
      level: 50,
      outcome: "failed",
      error: { type: "RangeError", frames },
    });
    expect(JSON.stringify(lines)).not.toContain("diary");
  });

  test("offers no choices when autocomplete fails", async () => {
    const { server, bot, finished } = await connected();
    bot.suggest.mockImplementationOnce(() => {
      throw new Error("broken");
    });
    const exchange = server.sam.type("try all", { words: "d" }, "words");
    expect(await finished(exchange)).toMatchObject({ outcome: "failed" });
    expect(exchange.choices).toEqual([]);
  });
});

test("each interaction logs one line, with nothing from a rejected message in it", async () => {
  const { discord, lines, play } = await connected();
  discord.fail(/callback/, TOO_LATE);
  const { payload } = await play({ name: "favor award", messages: [{ text: "my diary" }] });
  expect(lines).toMatchObject([{ id: payload.id, command: "favor award", outcome: "done", ms: expect.any(Number) }]);
  expect(JSON.stringify(lines)).not.toContain("diary");
});

test("an answer that another process gave first is a warning, and its token is left alone", async () => {
  const { discord, play, finished } = await connected();
  discord.fail(/callback/, { status: 400, code: 40060 });
  const exchange = await play({ messages: [{ text: "One" }, { text: "Two" }] });
  expect(await finished(exchange)).toMatchObject({ level: 40 });
  expect(discord.called(/webhooks/)).toEqual([]);
});

test("an edit is sent again when the socket closes under it, by either route", async () => {
  const { discord, server, play } = await connected();
  const [roll] = (await play({ messages: [{ text: "12", key: "roll" }] })).messages;
  for (const key of ["roll", "forgotten"]) {
    discord.fail(/PATCH/, { silent: true, close: true });
    await play({ redraws: [{ message: { key, text: key }, channelId: server.channel.id, messageId: roll.id }] });
    expect(roll.text).toBe(key);
  }
  expect(discord.called(/PATCH/).map(({ line }) => line.split("/")[1])).toEqual([
    "webhooks",
    "webhooks",
    "channels",
    "channels",
  ]);
});

test("a wait whose answer is lost ends in an apology", async () => {
  const { discord, play } = await connected();
  discord.fail(/PATCH \/webhooks/, ...Array(4).fill(SERVER_ERROR));
  const { messages } = await play({
    messages: [],
    later: async () => ({ messages: [{ text: "55%", private: true }] }),
  });
  expect(texts(messages)).toEqual([expect.stringContaining("wouldn't take my reply")]);
});

describe("a redraw", () => {
  const look = (text: string) => ({ key: "roll", text, buttons: [{ key: "spend", label: "Spend" }] });

  test("that is held up never overwrites a newer look", async () => {
    const { discord, server, play } = await connected();
    const [roll] = (await play({ messages: [look("12")] })).messages;
    const held = gate();
    discord.fail(/callback/, { before: held });
    const slow = play({ redraws: [{ message: look("stale"), channelId: server.channel.id }] });
    await eventually(() => expect(discord.called(/callback/)).toHaveLength(2));
    await play({ update: look("19"), messages: [] }, () => server.sam.press(roll, "Spend"));
    held.open();
    await slow;
    expect(roll.text).toBe("19");
  });

  test("waits for the edit before it, so that the newer one lands last", async () => {
    const { discord, server, play } = await connected();
    const [roll] = (await play({ messages: [look("12")] })).messages;
    const redraw = (text: string) => play({ redraws: [{ message: look(text), channelId: server.channel.id }] });
    const held = gate();
    discord.fail(/PATCH/, { before: held });
    const first = redraw("15");
    await eventually(() => expect(discord.called(/PATCH/)).toHaveLength(1));
    const second = redraw("19");
    await eventually(() => expect(server.feed).toHaveLength(3));
    held.open();
    await Promise.all([first, second]);
    expect(roll.text).toBe("19");
  });

  test.each([SERVER_ERROR, { status: 429, retryAfter: 0.01 }])("is sent again after %o", async (trouble) => {
    const { discord, server, play } = await connected();
    const [roll] = (await play({ messages: [look("12")] })).messages;
    discord.fail(/PATCH/, trouble, { silent: true, close: true });
    await play({ redraws: [{ message: look("15"), channelId: server.channel.id }] });
    expect(roll.text).toBe("15");
  });

  test("goes through the channel when its token has died early", async () => {
    const { discord, server, play } = await connected();
    const [roll] = (await play({ messages: [look("12")] })).messages;
    discord.fail(/PATCH \/webhooks/, { status: 404, code: 10015 });
    await play({ redraws: [{ message: look("15"), channelId: server.channel.id, messageId: roll.id }] });
    expect(roll.text).toBe("15");
  });
});
