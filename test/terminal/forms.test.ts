import { expect, test } from "vitest";
import { complete } from "../../src/terminal/complete.ts";
import { scripted } from "./scripted.ts";

const choices = [
  { value: "normal", label: "Normal", picked: true },
  { value: "adv", label: "With advantage" },
];
const form = {
  key: "bonus-form",
  title: "Perception",
  fields: [
    { id: "bonus", label: "Your bonus", hint: "Such as +5", required: true, max: 10 },
    { id: "mode", label: "How", choices, required: true },
    { id: "realDice", label: "Real dice" },
  ],
};

async function withForm() {
  const scene = await scripted();
  await scene.type("/roll 1", { messages: [{ text: "Roll!", buttons: [{ key: "roll", label: "Tap" }] }] });
  await scene.type("as Sam");
  return { ...scene, opened: await scene.type("1", { form }) };
}

test("a form lists its fields, and its answer replaces the message that opened it", async () => {
  const { opened, type } = await withForm();
  expect(opened.printed.split("\n").slice(0, 5)).toEqual([
    "  (a form for Sam)",
    "  Perception",
    "  bonus: Your bonus (Such as +5)",
    "  mode: How (Normal | With advantage; now Normal)",
    "  realdice: Real dice (optional)",
  ]);
  await type("in #other");
  const { printed, request } = await type("fill +5", { update: { text: "Sam 17" } });
  expect(request).toMatchObject({ place: opened.request.place, call: { messageId: opened.request.call.messageId } });
  expect(printed).toBe("  (updated)\n  Sam 17\n");
  expect((await type("fill +5")).printed).toContain("Sam has no form open");
});

test.each([
  ["fill d20 + 5", { bonus: "d20 + 5" }],
  ["1", { bonus: "1" }],
  ["Sam: -1", { bonus: "-1" }],
  ["+5 mode:with advantage", { bonus: "+5", mode: "adv" }],
  ["realdice:17 bonus:2", { bonus: "2", realDice: "17" }],
])("%s fills it in", async (line, fields) => {
  const { request } = await (await withForm()).type(line);
  expect(request.call).toMatchObject({
    kind: "form",
    key: "bonus-form",
    fields: { mode: "normal", realDice: "", ...fields },
  });
});

test.each([
  ["fill", "It needs some text for bonus"],
  ["fill 12345678901", "at most 10 characters"],
  ["fill +5 mode:lucky", "one of normal, adv"],
  ["GM: fill +5", "GM has no form open"],
])("%s is explained, and the form stays open", async (line, words) => {
  const { type } = await withForm();
  expect(await type(line)).toEqual({ printed: expect.stringContaining(words), request: undefined });
  expect((await type("+5")).request.call.kind).toBe("form");
});

test("others play on while a form is open, and its owner's next command closes it", async () => {
  const { table, type } = await withForm();
  expect((await type("GM: 1")).request.call.kind).toBe("press");
  expect(complete(table, "fill +5 mode:a")).toEqual([["adv"], "a"]);
  await type("/roll 1");
  expect((await type("1")).request.call.kind).toBe("press");
});
