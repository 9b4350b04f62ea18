import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plain } from "../../src/core/text.ts";
import { drawMarkdown } from "../../src/terminal/markdown.ts";

const NAMES = { user1: "S*a*m\x1b", role2: "Helpers", channel3: "#tavern" };
const draw = (text: string, colour = false) => drawMarkdown(text, { colour, nameOf: (kind, id) => NAMES[kind + id] });

test.each([
  ["**17** and *luck*, _too_, __now__", "17 and luck, too, now"],
  ["***both*** **a *b* c** *a **b** c*", "both a b c a b c"],
  ["2d20kh1 (~~3~~, 18)", "2d20kh1 (~3~, 18)"],
  ["**\\*Wren\\*** \\_a\\_ \\\\ \\<@1\\> \\`x\\`", "*Wren* _a_ \\ <@1> `x`"],
  ["snake_case_name 2 * 3 * 4", "snake_case_name 2 * 3 * 4"],
  ["`2*3*4 \\.` ```js\na\nb\n```", "2*3*4 \\. a\nb"],
  ["## Recap\n-# small\n> said\n- item # 1", "Recap\nsmall\n│ said\n- item # 1"],
  ["<@1> <@9> <@&2> <#3> </favor award:4>", "@S*a*m @someone @Helpers #tavern /favor award"],
  ["~~Luna\\~\u200b~~ <:d20:123456789012345678>", "~Luna~~ :d20:"],
  ["[the post](https://discord.com/channels/local/3/4)", "the post"],
  ["[rules](<https://example.com/a_b_c>)", "rules (https://example.com/a_b_c)"],
  ["\x1b[2J\x07a\rb\u009b\u202ec 🎲👩‍🚀", "[2Jabc 🎲👩‍🚀"],
])("%j", (text, drawn) => expect(draw(text)).toBe(drawn));

test("users' text stays text inside every kind of markup", () => {
  const marks = [..."*_~`|\\[]()<>#@:-/ a1", "https://x.y", "<t:1>"];
  const texts = fc
    .string({ unit: fc.constantFrom(...marks), minLength: 1 })
    .map((text) => text.replace(/ +/g, " ").trim());
  const wraps = [
    ["**", "**"],
    ["*", "*"],
    ["_", "_"],
    ["__", "__"],
    ["~~", "~~"],
    ["~~**", "**~~"],
    ["-# ", ""],
    ["## ", ""],
    ["[", "](https://discord.com/channels/1)"],
  ];
  const staysText = fc.property(texts.filter(Boolean), fc.constantFrom(...wraps), (text, [open, close]) => {
    expect(stripVTControlCharacters(draw(open + plain(text) + close, true))).toBe(text);
  });
  fc.assert(staysText, { seed: 1, numRuns: 1000 });
});

test("a timestamp is drawn in local time", () => {
  const time = new Date(2030, 5, 15, 20, 45);
  expect(draw(`<t:${+time / 1000}:D>`)).toBe(time.toLocaleDateString(undefined, { dateStyle: "long" }));
  expect(draw(`<t:${+time / 1000}:R>`)).toMatch(/2030.*45/);
});

test("with colour, marks become styles", () => {
  expect(draw("**17** ~~3~~", true)).toBe("\x1b[1m17\x1b[22m \x1b[9m3\x1b[29m");
});
