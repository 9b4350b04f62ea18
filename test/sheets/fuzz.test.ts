import fc from "fast-check";
import { expect, it } from "vitest";
import { Refusal } from "../../src/core/refusal.ts";
import { readSheet } from "../../src/features/sheets/readers/index.ts";
import { bytesOf, effect, foundry, PDF_FIELDS, pathbuilder, pdfOf, weapon } from "./files.ts";

/** Whatever the file, the answer is a refusal or a sheet within its limits. */
async function expectSound(file: unknown) {
  const sheet = await readSheet(bytesOf(file)).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  if (!sheet) return;
  expect(sheet.numbers.filter(({ value }) => !Number.isInteger(value))).toEqual([]);
  const isSound = ({ name, dice }: { name: string; dice: string }) =>
    /^[+\p{L}].{0,31}$/u.test(name) && dice.length <= 200 && !/NaN|Infinity|undefined|object/.test(dice);
  expect(sheet.rolls.filter((roll) => !isSound(roll))).toEqual([]);
  expect(new Set(sheet.rolls.map(({ name }) => name)).size).toBe(sheet.rolls.length);
}

function pathsOf(json: unknown): string[][] {
  if (typeof json !== "object" || json === null) return [];
  return Object.entries(json).flatMap(([key, value]) => [[key], ...pathsOf(value).map((path) => [key, ...path])]);
}

const PIECES = ["1", "20", "d", "d6", "+", "-", "*", "/", "(", ")", "@prof", "@mod", "max(", ",", "[fire]", " ", "."];
const formula = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(""));

const EFFECT = effect([
  ["system.abilities.str.value", 2, "2"],
  ["system.bonuses.mwak.damage", 2, "1d4"],
  ["system.bonuses.abilities.check", 4, "@prof"],
]);

it.each([
  ["Foundry", foundry({ items: [weapon("Spear")], effects: [EFFECT] })],
  ["Pathbuilder", pathbuilder({ lores: [["Sailing", 2]], mods: { Will: { "Item Bonus": 1 } } })],
])("survives any value anywhere in %s's JSON", async (_, file) => {
  const value = fc.oneof(formula, fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(1e308, -1, 0.5, "__proto__"));
  const edits = fc.array(fc.tuple(fc.constantFrom(...pathsOf(file)), value), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(edits, (changes) => {
    const copy = structuredClone(file);
    for (const [path, replacement] of changes) {
      const parent = path.slice(0, -1).reduce((json, key) => Object(json)[key], copy as unknown);
      Reflect.set(Object(parent), path.at(-1) ?? "", replacement);
    }
    return expectSound(copy);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

it("survives any formula", async () => {
  const fileWith = (text: string) =>
    foundry({ items: [weapon("Spear")], system: { bonuses: { mwak: { attack: text, damage: text } } } });
  await fc.assert(fc.asyncProperty(formula.map(fileWith), expectSound), { seed: 1, numRuns: 300 });
});

it("survives damaged bytes in a PDF or a CSV", async () => {
  for (const file of [await pdfOf(PDF_FIELDS), bytesOf('name;value\ndex;3\n"bow";"d20+dex; 1d8"\nhide;+7\n')]) {
    const damage = fc.array(fc.tuple(fc.nat(file.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(damage, (changes) => {
      const copy = Uint8Array.from(file);
      for (const [index, byte] of changes) copy[index] = byte;
      return expectSound(copy);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  }
});
