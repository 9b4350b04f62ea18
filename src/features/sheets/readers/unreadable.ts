import { clip, tidy } from "../../../core/words.ts";

/** Thrown while one value is worked out. That value is left out, and the message tells the player why. */
export class Unreadable extends Error {}

/** A piece of the file, short enough for the reason that something was left out. */
export function quoted(text: string): string {
  return `“${clip(tidy(text.slice(0, 200)), 40)}”`;
}
