// Cleans, compares and shortens the plain text that people type. Markdown is in text.ts.
import { LIMITS } from "./limits.ts";

/** Controls, half surrogate pairs, and marks that hide or reverse text. Joiners stay, since emoji and scripts need them. */
const UNSEEN = /[\p{Cc}\p{Cs}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu;

/** Plain ASCII words with single spaces, as most text is. */
const ALREADY_TIDY = /^[!-~]+(?: [!-~]+){0,50}$/;

/** Typed text, on one line. */
export function tidy(text: string): string {
  if (ALREADY_TIDY.test(text)) return text;
  return text
    .replace(/[^\S\ufeff]/g, " ")
    .replace(UNSEEN, "")
    .replace(/ {2,}/g, " ")
    .trim()
    .normalize();
}

/** For comparing names, whatever the keyboard made of their case and apostrophes. */
export function comparable(text: string): string {
  return tidy(text)
    .normalize("NFKC")
    .toUpperCase()
    .toLowerCase()
    .replace(/[‘’ʼ´]/g, "'")
    .replaceAll("\ufe0f", "");
}

export function lengthOf(text: string): number {
  return [...text].length;
}

/** At most `room` UTF-16 units, which is how Discord's limits are safely counted. */
export function clip(text: string, room: number): string {
  return text.length <= room ? text : `${text.slice(0, room - 1).replace(/\p{Cs}$/u, "")}…`;
}

/** A name taken from Discord, made fit to store. */
export function nameFrom(text: string): string {
  return [...tidy(text)].slice(0, LIMITS.name).join("").trim() || "Nameless";
}
