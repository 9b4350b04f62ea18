/** Pathbuilder 2e's JSON export. It stores scores, ranks and bonuses apart, and totals only for attacks. */

import { PATHFINDER_SKILLS } from "../../../rules/skills.ts";
import { at, isObject, listAt, numberAt, textAt } from "./json.ts";
import { ABILITIES, modifierOf, type Sheet, SheetBuilder } from "./sheet.ts";
import { add, type Damage, damageType, dice, flat, readDamage } from "./sum.ts";
import { quoted, Unreadable } from "./unreadable.ts";

const SAVES = { fortitude: "con", reflex: "dex", will: "wis" };
const STARFINDER_SKILLS = { computers: "int", piloting: "dex" };
/** The Strength modifier that is enough for every common armor of a category. */
const STRENGTH_FOR_ARMOR = new Map(Object.entries({ light: 1, medium: 3, heavy: 4 }));

function buildOf(json: unknown): unknown {
  return at(json, "build") ?? json;
}

export function isPathbuilder(json: unknown): boolean {
  return ["abilities.str", "proficiencies.fortitude"].every((path) => at(buildOf(json), path) !== undefined);
}

/** The grade of a striking or resilient rune: 0 for none, up to 3 for major. */
function runeGrade(rune: string, kind: string): number {
  const grade = ["", kind, `greater${kind}`, `major${kind}`].indexOf(rune.toLowerCase().replaceAll(" ", ""));
  if (grade < 0) throw new Unreadable(`I don't know the rune ${quoted(rune)}`);
  return grade;
}

class Build {
  readonly #json: unknown;
  readonly #feats: Set<string>;
  readonly #mods: Map<string, unknown>;
  readonly wornArmor: unknown[];

  constructor(json: unknown) {
    this.#json = json;
    this.#feats = new Set(listAt(json, "feats").map((feat) => textAt(feat, "0")));
    const mods = at(json, "mods");
    this.#mods = new Map(Object.entries(isObject(mods) ? mods : {}).map(([name, each]) => [name.toLowerCase(), each]));
    this.wornArmor = listAt(json, "armor").filter((armor) => at(armor, "worn") === true);
  }

  level(): number {
    return numberAt(this.#json, "level");
  }

  modifier(ability: string): number {
    return modifierOf(numberAt(this.#json, `abilities.${ability}`));
  }

  rank(name: string): number {
    return numberAt(this.#json, `proficiencies.${name}`);
  }

  /** The item, status and other bonuses to one roll. The file has only the best of each type. */
  bonuses(name: string): number {
    const byType = this.#mods.get(name.toLowerCase());
    const values = isObject(byType) ? Object.values(byType) : [];
    return values.reduce((sum: number, value) => sum + numberAt({ value }, "value"), 0);
  }

  total(name: string, ability: string, rank = this.rank(name), untrained = 0): number {
    return this.modifier(ability) + (rank > 0 ? rank + this.level() : untrained) + this.bonuses(name);
  }

  skill(name: string, ability: string, rank = this.rank(name)): number {
    const level = this.level();
    let untrained = 0;
    if (this.#feats.has("Untrained Improvisation")) untrained = level - (level >= 7 ? 0 : level >= 5 ? 1 : 2);
    if (this.#feats.has("Eclectic Skill")) untrained = level;
    return this.total(name, ability, rank, Math.max(0, untrained));
  }

  save(name: string, ability: string): number {
    // An export that has `mods` already counts the resilient rune there.
    const armor = at(this.#json, "mods") === undefined ? this.wornArmor : [];
    const rune = armor.reduce((best: number, each) => Math.max(best, runeGrade(textAt(each, "res"), "resilient")), 0);
    return this.total(name, ability) + rune;
  }

  initiative(): number {
    // The feat gives a circumstance bonus, and two of those do not stack.
    const held = Math.max(0, numberAt(this.#mods.get("perception"), "Circumstance Bonus", 0));
    const feat = this.#feats.has("Incredible Initiative") ? Math.max(0, 2 - held) : 0;
    return this.total("perception", "wis") + feat;
  }
}

function weaponDamage(builder: SheetBuilder, weapon: unknown): Damage[] {
  const sides = /^d(\d+)$/.exec(textAt(weapon, "die"))?.[1];
  if (!sides) throw new Unreadable("not in the file");
  if (at(weapon, "increasedDice") === true) throw new Unreadable("the file doesn't say what its larger die is");
  if (/advanced|superior|elite|ultimate|paragon/i.test(textAt(weapon, "grade"))) {
    throw new Unreadable("the file doesn't say how many dice its grade gives");
  }
  const count = 1 + runeGrade(textAt(weapon, "str"), "striking");
  const sum = add(dice(count, Number(sides)), flat(numberAt(weapon, "damageBonus")));
  const extras = listAt(weapon, "extraDamage").flatMap(
    (text) =>
      builder.attempt(`${textAt(weapon, "name")} extra damage`, () => readDamage(textAt({ text }, "text"))) ?? [],
  );
  return [{ sum, type: damageType(textAt(weapon, "damageType")) }, ...extras];
}

export function readPathbuilder(file: unknown): Sheet {
  const json = buildOf(file);
  const build = new Build(json);
  const builder = new SheetBuilder("Pathbuilder 2e", textAt(json, "name"));
  const check = (name: string, bonus: () => number) => builder.check(name, () => flat(bonus()));

  for (const [ability, name] of Object.entries(ABILITIES)) {
    builder.number(ability, () => build.modifier(ability));
    check(name, () => build.modifier(ability));
  }
  builder.number("level", () => build.level());
  for (const [name, ability] of Object.entries(SAVES)) check(name, () => build.save(name, ability));
  check("perception", () => build.total("perception", "wis"));
  check("initiative", () => build.initiative());
  for (const [name, ability] of Object.entries(PATHFINDER_SKILLS)) check(name, () => build.skill(name, ability));
  for (const [name, ability] of Object.entries(STARFINDER_SKILLS)) {
    // Pathfinder characters have these too, always untrained.
    if (Number(textAt(json, `proficiencies.${name}`)) > 0) check(name, () => build.skill(name, ability));
  }
  for (const lore of listAt(json, "lores")) {
    const topic = textAt(lore, "0").replace(/ lore$/i, "");
    if (!topic || topic === "None selected") continue;
    const name = `${topic.toLowerCase()} lore`;
    const bonuses = () => build.bonuses(topic) + build.bonuses(`lore: ${topic}`);
    check(name, () => build.skill(name, "int", numberAt(lore, "1")) + bonuses());
  }

  for (const weapon of listAt(json, "weapons")) {
    const toHit = () => {
      if (at(weapon, "attack") === undefined) throw new Unreadable("an old export has no attacks: export it again");
      return flat(numberAt(weapon, "attack"));
    };
    builder.attack(textAt(weapon, "name"), toHit, () => weaponDamage(builder, weapon));
  }

  if (listAt(json, "spellCasters").length > 0)
    builder.leaveOut("spell attack", "the file has no total for it: add it with /macro save");

  const strength = modifierOf(Number(textAt(json, "abilities.str")));
  if (build.wornArmor.some((armor) => strength < (STRENGTH_FOR_ARMOR.get(textAt(armor, "prof")) ?? -Infinity))) {
    builder.leaveOut("armor check penalty", "not in the file: if you have one, take it off Str and Dex skills");
  }
  return builder.sheet;
}
