/** Gets the filled-in fields out of a PDF form, or refuses a file that is cut, encrypted or too large unpacked. */
import { constants, inflateSync } from "node:zlib";
import { type Refusal, refusal } from "../../../core/refusal.ts";

/** The object streams of a real sheet unpack to under 2 MB. */
const MAX_UNPACKED_BYTES = 30 * 2 ** 20;

function damaged(): Refusal {
  return refusal`That PDF is cut short or damaged. Download or export it again, and send the new copy.`;
}

/**
 * The PDF library unpacks object streams with no limit, into memory that a worker's heap limit does not count.
 * They are therefore measured first.
 */
function checkUnpackedSize(file: Buffer): void {
  const tooLarge = refusal`That PDF unpacks to far more than a character sheet. Export it again, or send a CSV.`;
  let room = MAX_UNPACKED_BYTES;
  let objectStart = 0;
  const text = file.toString("latin1");
  for (const { 0: keyword, index } of text.matchAll(/\bobj\b|>>\s{0,20}stream[ \t]*\r?\n?/g)) {
    const dictionary = text.slice(objectStart, index);
    objectStart = index;
    if (keyword === "obj") continue;
    const names = dictionary.replace(/#([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
    if (!/\/(ObjStm|XRef)\b/.test(names) || !names.includes("/Filter")) continue;
    if (!/\/Filter\s*(\/FlateDecode|\[\s*\/FlateDecode\s*\])/.test(names)) throw damaged();
    try {
      const options = { maxOutputLength: Math.max(room, 1), finishFlush: constants.Z_SYNC_FLUSH };
      room -= inflateSync(file.subarray(index + keyword.length), options).length;
    } catch (error) {
      // Any other fault is an encrypted or damaged stream, which loading the file will report.
      if (error instanceof RangeError) throw tooLarge;
    }
  }
}

async function fieldsOf(bytes: Uint8Array): Promise<Map<string, string> | "encrypted"> {
  const { PDFDict, PDFDocument, PDFHexString, PDFName, PDFString, ParseSpeeds } = await import("@cantoo/pdf-lib");
  const options = { ignoreEncryption: true, updateMetadata: false, parseSpeed: ParseSpeeds.Fastest };
  const document = await PDFDocument.load(bytes, options);
  if (document.isEncrypted) return "encrypted";

  const fields = new Map<string, string>();
  // D&D Beyond lists almost no field in the document's form, so the pages' annotations are read instead.
  for (const reference of document.getPages().flatMap((page) => page.node.Annots()?.asArray() ?? [])) {
    const widget = document.context.lookup(reference);
    if (!(widget instanceof PDFDict)) continue;
    const parent = widget.lookup(PDFName.of("Parent"));
    const [name, value] = [PDFName.of("T"), PDFName.of("V")].map((key) => {
      const entry = widget.lookup(key) ?? (parent instanceof PDFDict ? parent.lookup(key) : undefined);
      return entry instanceof PDFString || entry instanceof PDFHexString ? entry.decodeText() : "";
    });
    const key = name?.replace(/\s/g, "").toLowerCase();
    if (key && !fields.get(key)) fields.set(key, value?.trim() ?? "");
  }
  return fields;
}

/** Values by field name. Names are in lower case and without spaces, since real sheets have stray ones. */
export async function readPdfForm(bytes: Uint8Array): Promise<Map<string, string>> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // The library reads what it can of a cut file, which could be an older version of the same fields.
  const end = file.lastIndexOf("%%EOF");
  if (end < 0 || file.includes(" obj", end)) throw damaged();
  checkUnpackedSize(file);
  const fields = await fieldsOf(bytes).catch(() => (file.includes("/Encrypt") ? ("encrypted" as const) : undefined));
  if (fields === "encrypted") {
    throw refusal`That PDF is encrypted. Save a copy without a password or restrictions, and send that.`;
  }
  if (!fields) throw damaged();
  return fields;
}
