import { expect, test } from "vitest";
import { modalOf } from "../../src/discord/forms.ts";
import { formFaults, formViewFaults } from "./limits.ts";
import { connected } from "./scripted.ts";

const choices = ["normal", "advantage"].map((value) => ({ value, label: value }));
const FORM = {
  key: "bonus-form",
  title: "Perception",
  fields: [
    { id: "bonus", label: "Bonus", hint: "Such as +5", required: true, max: 20 },
    { id: "note", label: "Note", value: "as before" },
    { id: "mode", label: "Mode", choices, value: "normal" },
    { id: "spend", label: "Spend", choices },
  ],
};
const OPEN = { form: FORM, messages: [] };

test("a form opens from a button, and its answer replaces that button's message", async () => {
  const { server, bot, play } = await connected();
  const [check] = (await play({ messages: [{ text: "Roll!", buttons: [{ key: "roll", label: "Roll" }] }] })).messages;
  const opened = await play(OPEN, () => server.sam.press(check, "Roll"));
  expect(opened.form.components.map(({ component }) => component.required)).toEqual([true, false, false, false]);
  const sent = await play({ update: { text: "Sam 17" }, messages: [] }, () =>
    server.sam.submit(opened, { bonus: "+5" }),
  );
  expect(bot.handle.mock.lastCall[0].call).toEqual({
    kind: "form",
    key: "bonus-form",
    fields: { bonus: "+5", note: "as before", mode: "normal", spend: "" },
    messageId: check.id,
  });
  expect([opened.messages, sent.messages, check.text]).toEqual([[], [], "Sam 17"]);
});

test("a form that a command opened has nothing to replace, so an update is a new message", async () => {
  const { server, bot, play } = await connected();
  const opened = await play(OPEN);
  const sent = await play({ update: { text: "Saved", private: true }, messages: [] }, () => server.gm.submit(opened));
  expect(bot.handle.mock.lastCall[0].call.messageId).toBeUndefined();
  expect(sent.messages).toMatchObject([{ text: "Saved", private: true }]);
});

test("a form that Discord refuses gives way to a private word", async () => {
  const { discord, play } = await connected();
  discord.fail(/callback/, { status: 400, code: 50035 });
  expect((await play(OPEN)).messages).toMatchObject([{ private: true, text: "Discord wouldn't take my reply." }]);
});

test("a form that is too big is cut down to Discord's limits", () => {
  const long = "🎲".repeat(3000);
  const fields = [..."abcdef"].map((id) => ({ id, label: long, hint: long, value: long, max: 9000 }));
  const form = { key: "k", title: long, fields };
  expect(formViewFaults(form)).toContain("fields: 6 is outside 1 to 5");
  expect(formFaults(modalOf(form))).toEqual([]);
});
