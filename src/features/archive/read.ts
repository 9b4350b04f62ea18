import { setImmediate as letOthersPlay } from "node:timers/promises";
import { bytesOf, MAX_HISTORY_BYTES } from "../../core/ledger.ts";
import { LIMITS } from "../../core/limits.ts";
import { type Refusal, refusal } from "../../core/refusal.ts";
import { clip, comparable } from "../../core/words.ts";
import { DiceError, readRoll } from "../../dice/index.ts";
import { capOf } from "../../rules/currency.ts";
import { ERASED } from "../../rules/entries.ts";
import { systemOf } from "../../rules/presets/index.ts";
import { type Archive, FORMAT } from "./export.ts";

/** Keys and values. No export has as many, and parsing more would hold up other tables. */
const MAX_VALUES = 1_500_000;
const MAX_KEYS = 10_000;
/** Erasure can lengthen a full history, when "A former player" replaces a short name. */
const MAX_READ_BYTES = 1.1 * MAX_HISTORY_BYTES;

function damaged(where: string, what: string): Refusal {
  return refusal`That export is damaged at ${clip(where, 80)} (${clip(what, 120)}), so nothing was imported. Try the file as \`/campaign export\` gave it.`;
}

export function tooLarge(): Refusal {
  return refusal`That file is larger than any export (${LIMITS.importBytes / 2 ** 20} MB at most). Attach the .json file from \`/campaign export\`.`;
}

const [QUOTE, BACKSLASH, COMMA, COLON, BRACKET, BRACE] = Buffer.from('"\\,:[{');

/** Whether it has more values, or more different keys, than any export. Punctuation in people's text doesn't count. */
function slowToParse(bytes: Uint8Array): boolean {
  const keys = new Set<number>();
  let [values, hash, quoted] = [0, 0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte === QUOTE) quoted = !quoted;
    else if (byte === BACKSLASH) at++;
    else if (quoted) hash = (Math.imul(hash, 31) + byte) | 0;
    else if (byte === COMMA || byte === COLON || byte === BRACKET || byte === BRACE) {
      if (byte === COLON) keys.add(hash);
      if (++values > MAX_VALUES || keys.size > MAX_KEYS) return true;
      hash = 0;
    }
  }
  return false;
}

function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw refusal`I can't read that file: it's cut short, or isn't JSON saved as UTF-8. Attach the .json file from \`/campaign export\`.`;
  }
}

/** Checks a file from outside. What it gives can be imported whole. */
export async function readArchive(bytes: Uint8Array): Promise<Archive> {
  if (slowToParse(bytes))
    throw refusal`That file has more fields than any export. Attach the .json file from \`/campaign export\`.`;
  await letOthersPlay();
  const json = parse(bytes);
  const format = json instanceof Object && "format" in json ? json.format : undefined;
  if (typeof format !== "number")
    throw refusal`That isn't a campaign export: it has no format number. Attach the .json file from \`/campaign export\`.`;
  if (format > FORMAT)
    throw refusal`That export comes from a newer favor-bot. Ask this bot's host to upgrade, then try again.`;

  // Loaded now, since zod would add megabytes to every bot that never imports.
  const { checkArchive } = await import("./format.ts");
  await letOthersPlay();
  const archive = await checkArchive(json, damaged);
  await letOthersPlay();
  checkCharacters(archive);
  await letOthersPlay();
  checkHistory(archive);
  return archive;
}

function need(holds: boolean, where: string, what: string): void {
  if (!holds) throw damaged(where, what);
}

function distinct(values: unknown[]): boolean {
  return new Set(values).size === values.length;
}

function readable(dice: string): boolean {
  try {
    return Boolean(readRoll(dice));
  } catch (error) {
    if (error instanceof DiceError) return false;
    throw error;
  }
}

function checkCharacters({ campaign, characters }: Archive): void {
  const system = systemOf(campaign.pointsSystem);
  need(!campaign.pointsOn || system !== undefined, "campaign.pointsSystem", "points are on with no system");
  need(distinct(characters.map(({ number }) => number)), "characters", "two have one number");
  need(
    distinct(characters.map((c) => `${c.userId} ${comparable(c.name)}`)),
    "characters",
    "a player has two with one name",
  );
  for (const [i, { points, macros }] of characters.entries()) {
    need(points <= (system ? capOf(system) : 0), `characters.${i}.points`, "more than the rules allow");
    need(distinct(macros.map(({ name }) => comparable(name))), `characters.${i}.macros`, "two have one name");
    need(
      macros.every(({ dice }) => readable(dice)),
      `characters.${i}.macros`,
      "dice that can't be rolled",
    );
  }
}

function checkHistory({ characters, sessions, history }: Archive): void {
  for (const [i, { number, endedAt }] of sessions.entries()) {
    need(number === i + 1, `sessions.${i}`, "out of order");
    need(endedAt !== null || number === sessions.length, `sessions.${i}`, "never ended");
  }
  const cast = new Set([ERASED, ...characters.map(({ number }) => number)]);
  const undone = new Set<number>();
  let bytes = 0;
  for (const [i, entry] of history.entries()) {
    const { number, undoes, deed: action, changes } = entry;
    const named = [...action.characters, ...changes.map(({ character }) => character)];
    if (action.kind === "end") named.push(...action.party.map(({ character }) => character));
    need(number === i + 1, `history.${i}`, "out of order");
    need(
      named.every((character) => cast.has(character)),
      `history.${i}`,
      "names a character who isn't there",
    );
    need((action.kind === "undo") === (undoes !== null), `history.${i}.undoes`, "doesn't match its kind");
    need(
      undoes === null || (undoes > 0 && undoes < number && !undone.has(undoes)),
      `history.${i}.undoes`,
      "nothing to undo",
    );
    if (undoes !== null) undone.add(undoes);
    bytes += bytesOf({ ...entry, action });
  }
  need(bytes <= MAX_READ_BYTES, "history", "longer than a campaign can hold");
}
