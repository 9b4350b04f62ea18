/** D&D Beyond's export and Wizards' 2014 fillable sheet. Both store their totals, mostly under the same names. */
import { refusal } from "../../../core/refusal.ts";
import { DND_SKILLS } from "../../../rules/skills.ts";
import { readPdfForm } from "./pdf-form.ts";
import { ABILITIES, modifierOf, type Sheet, SheetBuilder } from "./sheet.ts";
import { flat, printDamage, readDamage } from "./sum.ts";
import { quoted, Unreadable } from "./unreadable.ts";

type Field = (name: string) => string;

const BLANK = /^[-–—\s]*$/;

/** A number as it is typed in a box: "+3", "3", "− 1", "(+2)". */
function numberIn(text: string): { value: number; signed: boolean } | undefined {
  const match = /^\(?([+-]?)(\d{1,2})\)?$/.exec(text.replace(/\s/g, "").replace(/[−–—]/, "-"));
  return match ? { value: Number(match[0].replace(/[()]/g, "")) + 0, signed: match[1] !== "" } : undefined;
}

function bonusIn(text: string): number {
  const number = numberIn(text);
  if (number) return number.value;
  throw new Unreadable(BLANK.test(text) ? "blank on the sheet" : `I can't read ${quoted(text)}`);
}

/** People put the score in either of an ability's two boxes, and the modifier in the other. */
function abilityModifier(field: Field, ability: string): number {
  const [large, small] = [field(ability), field(`${ability}mod`)];
  const [first, second] = [numberIn(large), numberIn(small)];
  if (first && second) {
    if (!first.signed && modifierOf(first.value) === second.value) return second.value;
    if (!second.signed && modifierOf(second.value) === first.value) return first.value;
    throw new Unreadable(`its score and modifier disagree (${large} and ${small})`);
  }
  const only = first ?? second;
  if (!only) return bonusIn(large || small);
  // With no sign and no second box, the same box of the other abilities shows whether this is a score.
  const boxes = Object.keys(ABILITIES).map((other) => numberIn(field(first ? other : `${other}mod`)));
  const holdsScores = boxes.some((box) => box && !box.signed && box.value >= 8);
  return only.signed || !holdsScores ? only.value : modifierOf(only.value);
}

/** The sum of the levels in "Fighter 3 / Wizard 2". A sum of several must agree with the proficiency bonus. */
function levelOf(field: Field): number {
  const text = field("classlevel");
  const levels = (text.match(/\d+/g) ?? []).map(Number);
  const level = levels.reduce((sum, each) => sum + each, 0);
  const agrees = levels.length === 1 || numberIn(field("profbonus"))?.value === Math.floor((level + 7) / 4);
  if (level >= 1 && level <= 30 && agrees) return level;
  throw new Unreadable(text ? `I can't read ${quoted(text)}` : "blank on the sheet");
}

function addAttacks(builder: SheetBuilder, field: Field): void {
  for (let row = 1; row <= 20; row++) {
    const name = field(row === 1 ? "wpnname" : `wpnname${row}`);
    const [bonus, damage] = [field(`wpn${row}atkbonus`), field(`wpn${row}damage`)];
    if (BLANK.test(name)) continue;
    const parts = () => (BLANK.test(damage) ? [] : readDamage(damage));
    const hasNoAttackRoll = BLANK.test(bonus) || /^(dc|str|dex|con|int|wis|cha)\b\D*\d+\D*$/i.test(bonus);
    if (hasNoAttackRoll && !bonus.includes("+") && /d ?\d/i.test(damage)) {
      builder.roll(name, () => printDamage(parts()));
      if (bonus === "") builder.leaveOut(`${name} attack bonus`, "blank on the sheet");
    } else builder.attack(name, () => flat(bonusIn(bonus)), parts);
  }
}

export async function readPdf(bytes: Uint8Array): Promise<Sheet> {
  const fields = await readPdfForm(bytes);
  if (fields.size === 0) {
    throw refusal`That PDF has no form fields, so it was probably printed or scanned. Send the original: in D&D Beyond, use Manage, then Export to PDF, and download it without printing.`;
  }
  if (!["strmod", "ststrength", "profbonus"].every((name) => fields.has(name))) {
    throw refusal`I can't tell which box is which in that PDF, as happens with Wizards' 2024 sheet. Send D&D Beyond's PDF, Wizards' 2014 fillable sheet, or a CSV with the columns name and value.`;
  }
  const field: Field = (name) => (fields.get(name.replaceAll(" ", "")) ?? "").slice(0, 1000);
  const format = fields.has("init") ? "D&D Beyond PDF" : "D&D 5e fillable PDF";
  const builder = new SheetBuilder(format, field("charactername") || field("charactername2"));
  const stored = (name: string, text: string) => builder.check(name, () => flat(bonusIn(text)));

  for (const [ability, name] of Object.entries(ABILITIES)) {
    const modifier = builder.attempt(name, () => abilityModifier(field, ability));
    if (modifier === undefined) continue;
    builder.number(ability, () => modifier);
    builder.check(name, () => flat(modifier));
  }
  builder.number("prof", () => bonusIn(field("profbonus")));
  builder.number("level", () => levelOf(field));
  for (const [ability, name] of Object.entries(ABILITIES)) stored(`${ability} save`, field(`st${name}`));
  for (const { name } of DND_SKILLS) stored(name, field(name) || (name === "animal handling" ? field("animal") : ""));
  stored("initiative", field("init") || field("initiative"));
  const spellAttack = field("spellatkbonus0") || field("spellatkbonus2");
  if (!BLANK.test(spellAttack)) stored("spell attack", spellAttack);
  addAttacks(builder, field);
  return builder.sheet;
}
