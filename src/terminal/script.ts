import { clip } from "../core/words.ts";
import { printable } from "./markdown.ts";
import { LONGEST_LINE, type LocalTable } from "./table.ts";

/** Echoes each line after its prompt, as if it had been typed. Gives the numbers of the lines that could not be read. */
export async function playLines(
  table: LocalTable,
  lines: Iterable<string> | AsyncIterable<string>,
  write: (text: string) => void,
): Promise<number[]> {
  const unclear: number[] = [];
  let number = 0;
  for await (const raw of lines) {
    number++;
    // This drops a byte-order mark too.
    const line = raw.trim();
    if (line === "") continue;
    write(`${line.startsWith("#") ? "" : table.prompt()}${printable(clip(line, LONGEST_LINE))}\n`);
    const outcome = await table.play(line);
    if (outcome === "quit") break;
    if (outcome === "unclear") unclear.push(number);
  }
  return unclear;
}
