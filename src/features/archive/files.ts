// Makes files that fit Discord's upload limit: plain where that fits, else compressed, else compressed and split.
//   kyrell.json   →   kyrell.json.gz   →   kyrell.json.gz.part1of2, kyrell.json.gz.part2of2
import { gzipSync } from "node:zlib";
import type { File, Message } from "../../core/message.ts";

/** What Discord allows on a server with no boosts. */
const USUAL_UPLOAD_LIMIT = 10 * 2 ** 20;
const FILES_PER_MESSAGE = 10;

export const PART_OF: RegExp = /\.part(\d+)of(\d+)/;

export function fileName(name: string): string {
  return (
    name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/[^a-z0-9]+/gi, "-")
      .replace(/^-|-$/g, "")
      .toLowerCase() || "campaign"
  );
}

/** A list that is turned into JSON as it grows. Each item has one line, which is easy to read and small. */
export class JsonList {
  length = 0;
  readonly #chunks: Buffer[] = [];

  add(items: unknown[]): this {
    const lines = items.map((item) => `${this.length++ === 0 ? "" : ","}\n    ${JSON.stringify(item)}`);
    this.#chunks.push(Buffer.from(lines.join("")));
    return this;
  }

  chunks(): Buffer[] {
    return [Buffer.from("["), ...this.#chunks, Buffer.from(this.length > 0 ? "\n  ]" : "]")];
  }
}

function jsonOf(data: object): Buffer {
  const fields = Object.entries(data).filter(([, value]) => value !== undefined);
  const chunks = fields.flatMap(([key, value], index) => {
    const list = Array.isArray(value) ? new JsonList().add(value) : value;
    const opening = Buffer.from(`${index === 0 ? "{" : ","}\n  "${key}": `);
    return [opening, ...(list instanceof JsonList ? list.chunks() : [Buffer.from(JSON.stringify(value))])];
  });
  return Buffer.concat([...chunks, Buffer.from("\n}\n")]);
}

/** The parts of a split file, joined in order, are the compressed file. */
export function jsonFiles(name: string, data: object, limit: number = USUAL_UPLOAD_LIMIT): File[] {
  const plain = jsonOf(data);
  if (plain.length <= limit) return [{ name: `${name}.json`, data: plain }];
  const packed = gzipSync(plain);
  const parts = Math.ceil(packed.length / limit);
  if (parts === 1) return [{ name: `${name}.json.gz`, data: packed }];
  return Array.from({ length: parts }, (_, index) => ({
    name: `${name}.json.gz.part${index + 1}of${parts}`,
    data: Uint8Array.from(packed.subarray(index * limit, (index + 1) * limit)),
  }));
}

/** A CSV is split between pages of rows, and each part has the header, so that it opens by itself. */
export function csvFiles(name: string, header: Buffer, pages: Buffer[], limit: number = USUAL_UPLOAD_LIMIT): File[] {
  const plain = Buffer.concat([header, ...pages]);
  if (plain.length <= limit) return [{ name: `${name}.csv`, data: plain }];
  function pack(some: Buffer[], whole = Buffer.concat([header, ...some])): Buffer[] {
    const packed = gzipSync(whole);
    if (packed.length <= limit || some.length < 2) return [packed];
    const half = Math.ceil(some.length / 2);
    return [...pack(some.slice(0, half)), ...pack(some.slice(half))];
  }
  const parts = pack(pages, plain);
  return parts.map((data, index) => ({ name: `${name}${parts.length > 1 ? `-${index + 1}` : ""}.csv.gz`, data }));
}

/** The files of each message, in order. There is always one message. */
export function perMessage(files: File[], limit: number = USUAL_UPLOAD_LIMIT): [File[], ...File[][]] {
  const groups: [File[], ...File[][]] = [[]];
  for (const file of files) {
    const last = groups.at(-1) ?? [];
    const bytes = last.reduce((sum, { data }) => sum + data.length, file.data.length);
    if (last.length === 0 || (last.length < FILES_PER_MESSAGE && bytes <= limit)) last.push(file);
    else groups.push([file]);
  }
  return groups;
}

/** Attaches files to a private message. Those that do not fit follow it. */
export function withFiles(message: Message, files: File[], limit: number | undefined): Message[] {
  const [first, ...rest] = perMessage(files, limit);
  return [{ ...message, files: first }, ...rest.map((more) => ({ private: true, text: "And also:", files: more }))];
}
