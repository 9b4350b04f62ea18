/**
 * Reads a character file in any format that the bot knows, which it tells by the content and never by the name.
 * A file that cannot be used throws a refusal that says what to send instead.
 *
 *   await readSheet(bytesOf("name,value\nstealth,+7")) // { rolls: [{ name: "stealth", dice: "d20+7" }], … }
 */
import { refusal } from "../../../core/refusal.ts";
import { readCsv } from "./csv.ts";
import { isFoundryActor, readFoundry } from "./foundry/index.ts";
import { at } from "./json.ts";
import { isPathbuilder, readPathbuilder } from "./pathbuilder.ts";
import { readPdf } from "./pdf.ts";
import type { Sheet } from "./sheet.ts";

export type { Sheet } from "./sheet.ts";

const FORMATS =
  "a PDF from D&D Beyond, Wizards' 2014 fillable PDF, JSON from Pathbuilder 2e or Foundry's dnd5e, or a CSV";

function readJson(text: string): Sheet {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw refusal`That JSON file is cut short or damaged. Export it again, and send it without editing it.`;
  }
  if (isPathbuilder(json)) return readPathbuilder(json);
  if (isFoundryActor(json)) return readFoundry(json);
  if (["data.stats", "character.stats", "stats"].some((path) => at(json, `${path}.0.id`) !== undefined)) {
    throw refusal`That is D&D Beyond's JSON, which has no totals. Send the PDF instead: open your character, then Manage, then Export to PDF.`;
  }
  if (at(json, "success") === false) {
    throw refusal`That file holds an error message instead of a character. Export the character again.`;
  }
  throw refusal`That JSON isn't a character that I know. Send ${FORMATS}.`;
}

async function readByContent(bytes: Uint8Array): Promise<Sheet> {
  const start = new TextDecoder().decode(bytes.subarray(0, 1024)).trimStart();
  if (bytes.length < 1024 && start === "") throw refusal`That file is empty. Send ${FORMATS}.`;
  if (/^(\{|\[\s*[{\]])/.test(start)) return readJson(new TextDecoder().decode(bytes));
  if (start.includes("%PDF-")) return readPdf(bytes);
  if (start.startsWith("PK\x03\x04")) {
    throw refusal`That is a workbook or a zip file. In your spreadsheet, save the sheet as “CSV UTF-8” and send that.`;
  }
  if (/^.{0,8}(PNG\r\n|JFIF|Exif|GIF8|WEBP|ftyp)/s.test(start)) {
    throw refusal`That is a picture, and I can't read numbers from one. Send ${FORMATS}.`;
  }
  if (/^.{2}\{\0/s.test(start)) throw refusal`That JSON was saved as UTF-16. Save it as UTF-8, or export it again.`;
  const sheet = await readCsv(bytes);
  if (sheet) return sheet;
  throw refusal`I can't find a character in that file. Send ${FORMATS} with the columns name and value.`;
}

export async function readSheet(bytes: Uint8Array): Promise<Sheet> {
  const sheet = await readByContent(bytes);
  if (sheet.numbers.length + sheet.rolls.length > 0) return sheet;
  const [first] = sheet.leftOut;
  const cause = first ? ` (${first.what}: ${first.why})` : "";
  throw refusal`That sheet has no numbers or rolls that I can read${cause}. Fill it in, save it, and send it again.`;
}
