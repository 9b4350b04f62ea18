// Turns the bytes of a file from outside into a checked export, within bounds on time and memory.
import { gunzipSync } from "node:zlib";
import { LIMITS } from "../../../core/limits.ts";
import { refusal } from "../../../core/refusal.ts";
import { NEWEST_FORMAT } from "../format.ts";
import type { Checked } from "./check.ts";

/** About what each of these takes in memory once it is parsed, in bytes. */
const COST = { container: 64, text: 32, value: 8 };
/** A full campaign takes about two thirds of this. More could exhaust a worker's heap. */
const MAX_PARSED_BYTES = 600 * 2 ** 20;
const MAX_KEYS = 10_000;

const [QUOTE, BACKSLASH, COMMA, COLON, BRACKET, BRACE] = Buffer.from('"\\,:[{');

/** Whether it has more values, or more different keys, than any export. Punctuation in people's text doesn't count. */
function tooMuchToParse(bytes: Uint8Array): boolean {
  const keys = new Set<number>();
  let [cost, hash, quoted] = [0, 0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte === QUOTE) {
      quoted = !quoted;
      if (quoted) cost += COST.text;
    } else if (byte === BACKSLASH) at++;
    else if (quoted) hash = (Math.imul(hash, 31) + byte) | 0;
    else if (byte === COLON) {
      // A key is stored once, however often it is used.
      cost -= COST.text;
      if (keys.add(hash).size > MAX_KEYS) return true;
    } else if (byte === COMMA || byte === BRACKET || byte === BRACE) {
      cost += byte === COMMA ? COST.value : COST.container;
      if (cost > MAX_PARSED_BYTES) return true;
      hash = 0;
    }
  }
  return false;
}

function unpacked(bytes: Uint8Array): Uint8Array {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  try {
    return isGzip ? gunzipSync(bytes, { maxOutputLength: LIMITS.unpackedBytes }) : bytes;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE")
      throw refusal`Unpacked, that file is larger than any export (${LIMITS.unpackedBytes / 2 ** 20} MB at most). Attach the file from \`/campaign export\`.`;
    throw refusal`I can't unpack that file: it's cut short or damaged. Attach it as \`/campaign export\` gave it, with every part if it came in parts.`;
  }
}

function parse(bytes: Uint8Array): unknown {
  if (tooMuchToParse(bytes))
    throw refusal`That file has more fields than any export. Attach the .json file from \`/campaign export\`.`;
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw refusal`I can't read that file: it's cut short, or isn't JSON saved as UTF-8. Attach the .json or .json.gz file from \`/campaign export\`.`;
  }
}

export async function readArchive(bytes: Uint8Array): Promise<Checked> {
  const json = parse(unpacked(bytes));
  const format = json instanceof Object && "format" in json ? json.format : undefined;
  if (typeof format !== "number")
    throw refusal`That isn't a campaign export: it has no format number. Attach the .json file from \`/campaign export\`.`;
  if (format > NEWEST_FORMAT)
    throw refusal`That export comes from a newer favor-bot. Ask this bot's host to upgrade, then try again.`;

  // Loaded now, since zod would add megabytes to every bot that never imports.
  const { checkArchive } = await import("./check.ts");
  return checkArchive(json);
}
