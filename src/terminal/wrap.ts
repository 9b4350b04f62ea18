import wrapAnsi from "wrap-ansi";

/** Terminals disagree about the width of some emoji. */
const MARGIN = 2;

/** Breaks long lines between words, and keeps their indent. A word too long for a line, such as a path, stays whole. */
export function wrap(text: string, columns: number): string {
  return text.replace(/^( *)(.+)$/gm, (_, indent: string, line: string) =>
    wrapAnsi(line, columns - MARGIN - indent.length).replace(/^/gm, indent),
  );
}
