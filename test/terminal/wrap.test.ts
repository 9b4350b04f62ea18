import { expect, test } from "vitest";
import { wrap } from "../../src/terminal/wrap.ts";

test.each([
  ["  one two three four\n", "  one two\n  three four\n"],
  ["漢字漢字 漢字漢字", "漢字漢字\n漢字漢字"],
  ["  a   b\n\n  c\n", "  a   b\n\n  c\n"],
  ["  in /a/very/long/path.json", "  in\n  /a/very/long/path.json"],
  ["\u001b[1mone two\u001b[22m six", "\u001b[1mone two\u001b[22m six"],
])("%j in 14 columns", (text, wrapped) => expect(wrap(text, 14)).toBe(wrapped));
