/** A character that Foundry exported from versions 3 to 5 of its dnd5e system. The file stores no totals. */
import { refusal } from "../../../../core/refusal.ts";
import { clip } from "../../../../core/words.ts";
import { DND_SKILLS } from "../../../../rules/skills.ts";
import { at, isObject, listAt, textAt } from "../json.ts";
import { ABILITIES, type Sheet, SheetBuilder } from "../sheet.ts";
import { Actor } from "./actor.ts";
import { addAttacks } from "./attacks.ts";

/** Features that change how the d20 is rolled, and what to type for each. A saved roll holds only the bonus. */
const D20_FEATURES = [
  { flag: "initiativeAdv", what: "advantage on initiative", why: "add adv when you roll" },
  { flag: "reliableTalent", what: "Reliable Talent", why: "count a d20 under 10 as 10 yourself" },
  { flag: "halflingLucky", what: "Halfling Luck", why: "roll again on a 1 yourself" },
];

export function isFoundryActor(json: unknown): boolean {
  return Array.isArray(at(json, "items")) && isObject(at(json, "system") ?? at(json, "data"));
}

function requireSupported(json: unknown): void {
  const source = at(json, "_stats.exportSource") ?? at(json, "flags.exportSource");
  const system = textAt(source, "systemId") || textAt(source, "system") || textAt(json, "_stats.systemId");
  if (system === "pf2e") {
    throw refusal`That is Foundry's Pathfinder export, which has no totals. Send Pathbuilder's JSON (Menu, then Export JSON), or a CSV with the columns name and value.`;
  }
  const hasScores = ["system", "data"].some((root) => at(json, `${root}.abilities.str.value`) !== undefined);
  if (system ? system !== "dnd5e" : !hasScores) {
    throw refusal`From Foundry I read only the dnd5e system, and that is ${clip(system, 30) || "another"}. Send a CSV with the columns name and value.`;
  }
  if (at(json, "type") !== "character") {
    throw refusal`That Foundry actor isn't a player character. Export a character, or send a CSV with the columns name and value.`;
  }
  // The version under _stats is that of the last edit, so only the export's own version shows that a file is old.
  const version = Number.parseInt(textAt(source, "systemVersion"), 10);
  const hasOldWeapons = listAt(json, "items").some((item) => at(item, "system.weaponType") && !at(item, "system.type"));
  if (version < 3 || hasOldWeapons || !at(json, "system")) {
    throw refusal`That export is from a dnd5e system older than version 3. Update it and export again, or send a CSV with the columns name and value.`;
  }
  if (version > 5 || at(json, "system.rolls")) {
    throw refusal`That export is from dnd5e 6 or later, and I read versions 3 to 5. Send a CSV with the columns name and value.`;
  }
}

export function readFoundry(json: unknown): Sheet {
  requireSupported(json);
  const actor = new Actor(json);
  const builder = new SheetBuilder("Foundry dnd5e", textAt(json, "name"));

  for (const [ability, name] of Object.entries(ABILITIES)) {
    builder.number(ability, () => actor.modifier(ability));
    builder.check(name, () => actor.check(ability));
  }
  builder.number("prof", () => actor.proficiency());
  builder.number("level", () => actor.level());
  for (const ability of Object.keys(ABILITIES)) builder.check(`${ability} save`, () => actor.save(ability));
  for (const { name, ability, foundryKey } of DND_SKILLS) builder.check(name, () => actor.skill(foundryKey, ability));
  builder.check("initiative", () => actor.initiative());
  addAttacks(builder, actor, listAt(json, "items"));

  for (const { flag, what, why } of D20_FEATURES) {
    if (builder.attempt(what, () => actor.hasFlag(flag))) builder.leaveOut(what, why);
  }
  if (Number(textAt(json, "system.attributes.exhaustion")) > 0) builder.leaveOut("exhaustion", "it wears off");
  return builder.sheet;
}
