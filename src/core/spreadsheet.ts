/**
 * Reads and writes CSV as spreadsheets really save it: commas, semicolons or tabs, a byte-order mark, a title above
 * the header, empty rows, and an apostrophe that keeps a cell as text.
 *
 *   readSpreadsheet(bytesOf("My hero;\nName;Value\nStealth;'+7"), (cell) => HEADINGS.get(cell))
 *   // { header: { columns: ["name", "value"], … }, rows: [{ number: 3, cells: ["Stealth", "+7"] }] }
 */
import { stringify } from "csv-stringify/sync";
import { refusal } from "./refusal.ts";
import { comparable, tidy } from "./words.ts";

/** Rows that have something in them. A full party is 1,000 and a full sheet 300. */
export const MAX_ROWS = 5000;
const MAX_ROW_BYTES = 50_000;
/** The header is looked for in this many rows at the top. */
const TOP_ROWS = 20;
const DELIMITERS = [",", ";", "\t", "|"];

/** Where lists are separated by semicolons, a spreadsheet starts a new cell after each, even inside quotes. */
const FORMULA_AFTER_SEMICOLON = /;(?=[\s"]*[=+\-@＝＋－＠])/g;
const ESCAPED_AFTER_SEMICOLON = /;'(?=[\s"]*[=+\-@＝＋－＠])/g;

export interface Row {
  /** The line of the file where the row ends, counted from 1. */
  number: number;
  cells: string[];
}

export interface Header<Column> {
  /** As the file spells them. */
  headings: string[];
  /** What each heading means, or undefined for one that is not known. */
  columns: (Column | undefined)[];
}

export interface Spreadsheet<Column> {
  header: Header<Column> | undefined;
  /** The rows below the header, or every row when there is no header. */
  rows: Row[];
}

/** A heading without its case and punctuation, so that "Level_Gap:" is "level gap". */
export function plainHeading(heading: string): string {
  return comparable(heading)
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

function cleanCell(cell: string): string {
  // The parser keeps the quotes of a cell that a space follows. Its `rtrim` would refuse a name such as `"Red" Sonja`.
  const unquoted = cell.replace(/^"([^"]*)"\s+$/, "$1");
  return tidy(
    tidy(unquoted)
      .replace(/^="(.*)"$|^'/, "$1")
      .replace(ESCAPED_AFTER_SEMICOLON, ";"),
  );
}

function textOf(bytes: Uint8Array): string {
  // The parser can read UTF-16 itself, but takes the first byte of some letters for a space.
  const lines = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes).split(/\r\n?|\n/);
  // The parser's own limits count neither empty cells nor empty rows, and it is slow on very many of them.
  const long = lines.findIndex((line) => line.length > MAX_ROW_BYTES);
  if (long >= 0) throw refusal`Line ${long + 1} of that file is far too long. Save it again as CSV.`;
  return lines.map((line) => (/[^,;\t| ]/.test(line) ? line : "")).join("\n");
}

async function parseRows(text: string, delimiter: string, count: number): Promise<Row[] | { badLine: number }> {
  const { parse, CsvError } = await import("csv-parse/sync");
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      max_record_size: MAX_ROW_BYTES,
      to: count,
      on_record: (cells: string[], { lines }) => {
        rows.push({ number: lines, cells: cells.map(cleanCell) });
        return cells;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The rows before the fault are enough to find the header, so that the fault is reported by the full reading.
    if (count > TOP_ROWS) return { badLine: (rows.at(-1)?.number ?? 0) + 1 };
  }
  return rows;
}

/**
 * `columnOf` gives the meaning of a plain heading. The header is the row near the top with the most known headings,
 * and it needs at least `fewestColumns` of them.
 */
export async function readSpreadsheet<Column>(
  bytes: Uint8Array,
  columnOf: (heading: string) => Column | undefined,
  fewestColumns = 2,
): Promise<Spreadsheet<Column>> {
  const columnsOf = (row: Row) => row.cells.map((cell) => columnOf(plainHeading(cell)));
  const knownIn = (row: Row) => new Set(columnsOf(row).filter((column) => column !== undefined)).size;

  const text = textOf(bytes);
  const trials = [];
  for (const delimiter of DELIMITERS) {
    const parsed = await parseRows(text, delimiter, TOP_ROWS);
    const top = Array.isArray(parsed) ? parsed : [];
    const header = top.filter((row) => knownIn(row) >= fewestColumns).sort((a, b) => knownIn(b) - knownIn(a))[0];
    const splitRows = top.filter(({ cells }) => cells.length > 1).length;
    trials.push({ delimiter, header, known: header ? knownIn(header) : 0, splitRows });
  }
  const best = trials.sort((a, b) => b.known - a.known || b.splitRows - a.splitRows)[0];

  const rows = await parseRows(text, best?.delimiter ?? ",", MAX_ROWS + 1);
  if (!Array.isArray(rows)) {
    throw refusal`I can't read that file from line ${rows.badLine} on: a quotation mark is never closed, or the line is far too long. Save it again as CSV.`;
  }
  if (rows.length > MAX_ROWS) throw refusal`That file has more than ${MAX_ROWS} rows. Send only the ones you need.`;
  const garbled = rows.find(({ cells }) => cells.some((cell) => cell.includes("\ufffd")));
  if (garbled) {
    throw refusal`Line ${garbled.number} of that file has letters that I can't read. Save it as “CSV UTF-8” and send that.`;
  }

  const header = best?.header;
  const isData = (row: Row) =>
    row.cells.some(Boolean) && (!header || (row.number > header.number && row.cells.join() !== header.cells.join()));
  return { header: header && { headings: header.cells, columns: columnsOf(header) }, rows: rows.filter(isData) };
}

/** Whether a row has cells past the last heading, as when an unquoted decimal comma splits a number in two. */
export function overflows({ headings }: Header<unknown>, { cells }: Row): boolean {
  return cells.slice(headings.length).some(Boolean);
}

/**
 * A number with a decimal point or comma, and perhaps grouped thousands: "12,5", "1 200", "1.200,5".
 * "1,200" and "1.200" are ambiguous, because they are a thousand times larger in some countries than in others.
 */
export function readNumber(cell: string): number | "ambiguous" | undefined {
  const text = cell
    .normalize("NFKC")
    .replace(/^[−–—]/, "-")
    .replace(/^([+-]) /, "$1");
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return "ambiguous";
  if (/^[+-]?(\d+([.,]\d+)?|[.,]\d+)$/.test(text)) return Number(text.replace(",", ".")) + 0;
  const grouped = /^([+-]?\d{1,3}([ .,'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(text);
  return grouped ? Number(`${grouped[1]?.replace(/[ .,'’]/g, "")}.${grouped[3] ?? 0}`) : undefined;
}

/** No spreadsheet takes any of these cells for a formula. Only the start of a file has the byte-order mark. */
export function csvText(rows: unknown[][], { bom } = { bom: true }): string {
  const text = stringify(rows, { bom, escape_formulas: true, record_delimiter: "windows", quoted_string: true });
  return text.replace(FORMULA_AFTER_SEMICOLON, ";'");
}

/** A whole file, which `readSpreadsheet` reads back. */
export function writeSpreadsheet(rows: (string | number)[][]): string {
  const keepApostrophe = (cell: string | number) => (typeof cell === "string" ? cell.replace(/^'/, "''") : cell);
  return csvText(rows.map((row) => row.map(keepApostrophe)));
}
