// Reads and checks a character file of a usual size in each format, and one ten times that size, in alternating rounds so that
// both meet the same machine load. The first reading is timed apart, because it also loads the format's library.
import { cpus } from "node:os";
import { readSheet } from "../src/features/sheets/readers/index.ts";
import { checkSheet } from "../src/features/sheets/reading.ts";
import { bytesOf, effect, foundry, PDF_FIELDS, pathbuilder, pdfOf, weapon } from "../test/sheets/files.ts";

const ROUNDS = 15;

function many<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

const description = { value: "<p>A long description of what this item does.</p>".repeat(60) };
const cloak = { name: "Cloak", effects: [effect([["system.bonuses.abilities.save", 2, "1"]])] };

/** At scale 1, a PDF has as many fields as D&D Beyond's, and a Foundry file the items of a mid-level character. */
const FILES: Record<string, (scale: number) => unknown> = {
  CSV: (scale) => `name,value\n${many(30 * scale, (index) => `name${index},${index % 3 ? "+" : ""}7`).join("\n")}`,
  PDF: (scale) =>
    pdfOf({ ...PDF_FIELDS, ...Object.fromEntries(many(1400 * scale, (index) => [`Spell${index}`, "Light"])) }),
  Pathbuilder: (scale) =>
    pathbuilder({
      feats: many(100 * scale, (index) => [`Feat ${index}`, null, "Class Feat", 1, "Fighter Feat 1"]),
      weapons: many(5 * scale, (index) => ({ ...pathbuilder().build.weapons[0], name: `Sword ${index}` })),
    }),
  Foundry: (scale) =>
    foundry({
      items: [
        ...many(10 * scale, (index) => weapon(`Spear ${index}`, { description })),
        ...many(120 * scale, () => ({ name: "Rope", type: "loot", system: { description } })),
        ...many(3 * scale, () => cloak),
      ],
    }),
};

async function millisecondsToRead(file: Uint8Array): Promise<number> {
  const start = process.cpuUsage();
  checkSheet(await readSheet(file), { rolls: [], numbers: [] }, "dnd");
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

console.log(`Node ${process.version}, ${cpus()[0]?.model}. CPU time, medians of ${ROUNDS} rounds.`);
const table: Record<string, object> = {};
for (const [format, make] of Object.entries(FILES)) {
  const [usual, large] = [bytesOf(await make(1)), bytesOf(await make(10))];
  const first = await millisecondsToRead(usual);
  const rounds: { usual: number; large: number }[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({ usual: await millisecondsToRead(usual), large: await millisecondsToRead(large) });
  }
  const rounded = (value: number): number => Number(value.toFixed(1));
  table[format] = {
    kB: rounded(usual.length / 1000),
    "first ms": rounded(first),
    "usual ms": rounded(median(rounds.map((round) => round.usual))),
    "ten times ms": rounded(median(rounds.map((round) => round.large))),
    ratio: rounded(median(rounds.map((round) => round.large / round.usual))),
  };
}
console.table(table);
