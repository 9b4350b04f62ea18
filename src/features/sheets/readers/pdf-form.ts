/** Gets the filled-in fields out of a PDF form, or refuses a file that is cut, encrypted or too large unpacked. */
import { constants, inflateRawSync } from "node:zlib";
import type { PDFContext, PDFObject, PDFRef } from "@cantoo/pdf-lib";
import { Refusal, refusal } from "../../../core/refusal.ts";

/** The object streams of a real sheet unpack to under 2 MB. */
const MAX_UNPACKED_BYTES = 30 * 2 ** 20;
/** The library overflows the stack on a very long text, and no box that is read holds this much. */
const MAX_TEXT_BYTES = 4000;
const ZLIB_HEADER_BYTES = 2;

type Library = typeof import("@cantoo/pdf-lib");

function damaged(): Refusal {
  return refusal`That PDF is cut short or damaged. Download or export it again, and send the new copy.`;
}

/**
 * The PDF library unpacks object streams with no limit, into memory that a worker's heap limit does not count.
 * Each is therefore measured as the library's own parser finds it, just before it would be unpacked.
 */
async function parseWithinLimit(pdf: Library, bytes: Uint8Array): Promise<PDFContext> {
  const { PDFArray, PDFName, PDFParser, PDFRawStream } = pdf;
  const tooLarge = refusal`That PDF unpacks to far more than a character sheet. Export it again, or send a CSV.`;
  let room = MAX_UNPACKED_BYTES;
  let refused: Refusal | undefined;

  function measure(object: PDFObject): void {
    if (!(object instanceof PDFRawStream)) return;
    const [type, filter] = ["Type", "Filter"].map((key) => object.dict.lookup(PDFName.of(key)));
    if (!filter || (type !== PDFName.of("ObjStm") && type !== PDFName.of("XRef"))) return;
    let data = object.contents;
    for (const step of filter instanceof PDFArray ? filter.asArray() : [filter]) {
      if (step !== PDFName.of("FlateDecode")) refused ??= damaged();
      if (refused) throw refused;
      try {
        // The library ignores a wrong checksum, so this does too.
        const options = { maxOutputLength: Math.max(room, 1), finishFlush: constants.Z_SYNC_FLUSH };
        data = inflateRawSync(data.subarray(ZLIB_HEADER_BYTES), options);
        room -= data.length;
      } catch (error) {
        if (error instanceof RangeError) refused = tooLarge;
        throw error;
      }
    }
  }

  class MeasuringParser extends PDFParser {
    override parseObject(reference?: PDFRef): PDFObject {
      const object = super.parseObject(reference);
      measure(object);
      return object;
    }
  }

  // The parser skips an object that throws and goes on, so a refusal has to wait for its end.
  return new MeasuringParser(bytes).parseDocument().finally(() => {
    if (refused) throw refused;
  });
}

function textOf({ PDFHexString, PDFString }: Library, entry: PDFObject | undefined): string {
  if (!(entry instanceof PDFString || entry instanceof PDFHexString)) return "";
  const bytes = Buffer.from(entry.asBytes().subarray(0, MAX_TEXT_BYTES));
  const hex = bytes.toString("hex");
  // PDF 2.0 allows UTF-8 after a byte-order mark, which the library does not know.
  return hex.startsWith("efbbbf") ? new TextDecoder().decode(bytes) : PDFHexString.of(hex).decodeText();
}

async function fieldsOf(bytes: Uint8Array): Promise<Map<string, string> | "encrypted"> {
  const pdf = await import("@cantoo/pdf-lib");
  const { PDFCatalog, PDFDict, PDFName, PDFPageLeaf } = pdf;
  const context = await parseWithinLimit(pdf, bytes);
  if (context.lookup(context.trailerInfo.Encrypt)) return "encrypted";
  const catalog = context.lookup(context.trailerInfo.Root);
  if (!(catalog instanceof PDFCatalog)) throw new Error("The file has no catalog.");

  // D&D Beyond lists almost no field in the document's form, so the pages' annotations are read instead.
  const annotations: PDFObject[][] = [];
  catalog.Pages().traverse((node) => node instanceof PDFPageLeaf && annotations.push(node.Annots()?.asArray() ?? []));

  const fields = new Map<string, string>();
  for (const reference of annotations.flat()) {
    const widget = context.lookup(reference);
    if (!(widget instanceof PDFDict)) continue;
    const parent = widget.lookup(PDFName.of("Parent"));
    const [name, value] = [PDFName.of("T"), PDFName.of("V")].map((key) =>
      textOf(pdf, widget.lookup(key) ?? (parent instanceof PDFDict ? parent.lookup(key) : undefined)),
    );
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
  const fields = await fieldsOf(bytes).catch((error) => {
    if (error instanceof Refusal) throw error;
    return file.includes("/Encrypt") ? ("encrypted" as const) : undefined;
  });
  if (fields === "encrypted") {
    throw refusal`That PDF is encrypted. Save a copy without a password or restrictions, and send that.`;
  }
  if (!fields) throw damaged();
  return fields;
}
