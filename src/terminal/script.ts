import { clip } from "../core/words.ts";
import { harmless } from "./markdown.ts";
import { LONGEST_LINE, type Sitting } from "./sitting.ts";

/** Echoes each line after its prompt, as if it had been typed. Gives the numbers of the lines that could not be read. */
export async function playLines(
  sitting: Sitting,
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
    write(`${line.startsWith("#") ? "" : sitting.prompt()}${harmless(clip(line, LONGEST_LINE))}\n`);
    const verdict = await sitting.hear(line);
    if (verdict === "quit") break;
    if (verdict === "unclear") unclear.push(number);
  }
  return unclear;
}
