/**
 * The attacks of a dnd5e character's weapons, spells and features. Version 3 keeps an attack on the item itself, and
 * later versions keep it in one of the item's activities, so the old shape is first turned into the new one.
 */
import { at, listAt, textAt } from "../json.ts";
import type { SheetBuilder } from "../sheet.ts";
import { add, type Damage, damageType, dice, flat, type Sum } from "../sum.ts";
import { Unreadable } from "../unreadable.ts";
import type { Actor } from "./actor.ts";
import { type Change, changesOf, Fields, isEnchantment, lacksAttunement } from "./effects.ts";
import { evaluate, type References } from "./formula.ts";

function isVersion3(item: unknown): boolean {
  return at(item, "system.activities") === undefined;
}

function oldAttackAsActivity(item: unknown): unknown {
  const system = at(item, "system");
  const action = textAt(system, "actionType");
  const parts = listAt(system, "damage.parts").map((part, index) => {
    const formula = textAt(part, "0");
    const grows = index === 0 && at(system, "scaling.mode") === "cantrip";
    const scaling = grows ? { mode: "whole", number: 0, formula: textAt(system, "scaling.formula") || formula } : {};
    return { custom: { enabled: true, formula }, types: [textAt(part, "1")], scaling };
  });
  return {
    attack: {
      ability: textAt(system, "ability"),
      bonus: textAt(system, "attack.bonus") || textAt(system, "attackBonus"),
      flat: at(system, "attack.flat"),
      type: {
        value: action.startsWith("r") ? "ranged" : "melee",
        classification: action.endsWith("sak") ? "spell" : "weapon",
      },
    },
    damage: { includeBase: false, parts },
  };
}

function attackActivities(item: unknown): unknown[] {
  if (isVersion3(item)) {
    return /^[mr][ws]ak$/.test(textAt(item, "system.actionType")) ? [oldAttackAsActivity(item)] : [];
  }
  const riders = new Set(listAt(item, "flags.dnd5e.riders.activity"));
  return listAt(item, "system.activities")
    .filter((activity) => at(activity, "type") === "attack" && !riders.has(at(activity, "_id")))
    .sort((a, b) => Number(textAt(a, "sort")) - Number(textAt(b, "sort")));
}

/** An enchantment with no origin, or whose origin is the item itself, is one that the item gives to others. */
function enchantmentsOn(item: unknown): unknown[] {
  return listAt(item, "effects").filter((effect) => {
    const origin = textAt(effect, "origin");
    return isEnchantment(effect) && origin !== "" && !origin.endsWith(`Item.${textAt(item, "_id")}`);
  });
}

/** An enchantment's change, with the key that it has inside an attack activity. */
function changeToActivity(change: Change): Change {
  const key = change.key
    .replace(/^system\.ability$/, "attack.ability")
    .replace(/^activities\[attack\]\.|^system\.(?=attack\.|damage\.parts)/, "");
  return { ...change, key };
}

class Attack {
  readonly #actor: Actor;
  readonly #itemJson: unknown;
  readonly #item: Fields;
  readonly #activityJson: unknown;
  readonly #activity: Fields;

  constructor(actor: Actor, item: unknown, activity: unknown, enchantments: Change[]) {
    this.#actor = actor;
    this.#itemJson = item;
    this.#item = new Fields(item, enchantments, this.#references);
    this.#activityJson = activity;
    this.#activity = new Fields(activity, enchantments.map(changeToActivity), this.#references);
  }

  readonly #references: References = (path) => {
    if (path === "mod") return this.#modifier();
    if (path === "item.level") return this.#item.number("system.level");
    return this.#actor.references(path);
  };

  #is(type: string): boolean {
    return at(this.#itemJson, "type") === type;
  }

  /** Foundry's name for the kind of attack: melee or ranged, then weapon or spell, as in "rsak". */
  #actionType(): string {
    const range = this.#activity.text("attack.type.value");
    const isRanged = range ? range === "ranged" : /R$|^siege$/.test(this.#item.text("system.type.value"));
    const classification = this.#activity.text("attack.type.classification");
    const isSpell = classification ? classification === "spell" : this.#is("spell");
    return `${isRanged ? "r" : "m"}${isSpell ? "s" : "w"}ak`;
  }

  #spellcastingAbility(): string {
    const source = this.#item.text("system.sourceClass") || this.#item.text("system.sourceItem").replace("class:", "");
    return (this.#is("spell") && this.#item.text("system.ability")) || this.#actor.spellcastingAbility(source);
  }

  #modifier(): number {
    const actor = this.#actor;
    const chosen = this.#activity.text("attack.ability");
    if (chosen === "none") return 0;
    if (chosen) return actor.modifier(chosen === "spellcasting" ? this.#spellcastingAbility() : chosen);
    const weaponType = this.#is("weapon") ? this.#item.text("system.type.value") : "";
    const action = this.#actionType();
    if (this.#is("spell") || action.endsWith("sak")) return actor.modifier(this.#spellcastingAbility());
    const isFinesse = this.#is("weapon") && this.#item.set("system.properties").has("fin");
    // Since activities, Foundry lets a natural weapon use either ability too.
    if (isFinesse || (weaponType === "natural" && !isVersion3(this.#itemJson))) {
      return Math.max(actor.modifier("str"), actor.modifier("dex"));
    }
    if (/^(simple|martial)[MR]$/.test(weaponType)) return actor.modifier(weaponType.endsWith("R") ? "dex" : "str");
    return actor.modifier(action === "rwak" ? "dex" : "str");
  }

  #proficiencyMultiplier(): number {
    if (!this.#is("weapon")) return 1;
    if ((at(this.#itemJson, "system.proficient") ?? null) !== null || this.#item.isChanged("system.proficient")) {
      return this.#item.number("system.proficient", 0);
    }
    const type = this.#item.text("system.type.value");
    if (type === "natural" || (type === "improv" && this.#actor.hasFlag("tavernBrawlerFeat"))) return 1;
    const known = this.#actor.fields.set("system.traits.weaponProf.value");
    const category = /^(sim)ple|^(mar)tial/.exec(type)?.[0].slice(0, 3);
    return Number([category, this.#item.text("system.type.baseItem")].some((name) => name && known.has(name)));
  }

  #magicalBonus(): Sum {
    const isActive = this.#item.set("system.properties").has("mgc") && !lacksAttunement(this.#itemJson);
    return isActive ? this.#item.formula("system.magicalBonus") : flat(0);
  }

  /** The character's bonus to every attack of this kind. The other keys belong to the Dynamic Active Effects module. */
  #actorBonus(roll: "attack" | "damage"): Sum {
    const action = this.#actionType();
    const moduleKeys = [
      roll === "attack" ? "All-Attacks" : "All-Damage",
      `${action[1] === "s" ? "spell" : "weapon"}.${roll}`,
    ];
    this.#actor.fields.requireUnchanged(...moduleKeys.map((key) => `system.bonuses.${key}`));
    return this.#actor.fields.formula(`system.bonuses.${action}.${roll}`, this.#references);
  }

  toHit(): Sum {
    const bonus = this.#activity.formula("attack.bonus");
    if (this.#activity.flag("attack.flat")) return bonus;
    const proficiency = Math.floor(this.#actor.proficiency() * this.#proficiencyMultiplier());
    return add(flat(this.#modifier() + proficiency), bonus, this.#magicalBonus(), this.#actorBonus("attack"));
  }

  /** What a cantrip's damage has gained by the 5th, 11th and 17th levels. */
  #cantripGrowth(part: unknown, own: Sum): Sum {
    if (!this.#is("spell") || this.#item.number("system.level", 0) !== 0) return own;
    const tiers = Math.min(Math.floor((this.#actor.level() + 1) / 6), 3);
    const mode = textAt(part, "scaling.mode");
    const steps = mode === "whole" ? tiers : mode === "half" ? Math.floor(tiers / 2) : 0;
    if (steps <= 0) return own;
    const moreDice = steps * Number(textAt(part, "scaling.number") || (at(part, "scaling.number") === null ? 0 : 1));
    const grown = own.dice.map((die, index) =>
      index === 0 ? die.replace(/\d+/, (count) => String(Number(count) + moreDice)) : die,
    );
    const extra = evaluate(textAt(part, "scaling.formula"), this.#references);
    return add({ ...own, dice: grown }, ...Array.from({ length: steps }, () => extra));
  }

  /** Gives undefined for a part that is blank. */
  #damagePart(fields: Fields, path: string): (Damage & { hasModifier: boolean }) | undefined {
    const isCustom = fields.flag(`${path}.custom.enabled`);
    const formulaPath = `${path}.${isCustom ? "custom.formula" : "bonus"}`;
    let hasModifier = false;
    const formula = fields.formula(formulaPath, (reference) => {
      hasModifier ||= reference === "mod";
      return this.#references(reference);
    });
    const [count, sides] = [fields.number(`${path}.number`, 0), fields.number(`${path}.denomination`, 0)];
    const sum = !isCustom && count && sides ? add(dice(count, sides), formula) : formula;
    if (sum.dice.length === 0 && sum.flat === 0 && !hasModifier) return undefined;
    const types = [...fields.set(`${path}.types`)];
    return { sum, type: types.length === 1 ? damageType(types.join()) : undefined, hasModifier };
  }

  damage(): Damage[] {
    this.#activity.requireUnchanged("damage.parts");
    const parts: Damage[] = [];
    const usesBase = this.#is("weapon") && at(this.#activityJson, "damage.includeBase") !== false;
    const base = usesBase ? this.#damagePart(this.#item, "system.damage.base") : undefined;
    if (base) {
      const addsModifier = base.sum.dice.length > 0 && !base.hasModifier && !this.#isNaturalSpell();
      parts.push({ type: base.type, sum: add(base.sum, flat(addsModifier ? this.#modifier() : 0)) });
    }
    for (const [index, json] of listAt(this.#activityJson, "damage.parts").entries()) {
      const part = this.#damagePart(this.#activity, `damage.parts.${index}`);
      if (part) parts.push({ type: part.type, sum: this.#cantripGrowth(json, part.sum) });
    }
    const [first, ...rest] = parts;
    if (!first) return [];
    const bonuses = [
      base || isVersion3(this.#itemJson) ? this.#magicalBonus() : flat(0),
      this.#item.formula("system.damageBonus"),
      this.#item.formula("system.damage.bonus"),
      this.#actorBonus("damage"),
    ];
    return [{ type: first.type, sum: add(first.sum, ...bonuses) }, ...rest];
  }

  #isNaturalSpell(): boolean {
    return this.#item.text("system.type.value") === "natural" && this.#actionType().endsWith("sak");
  }
}

function addItem(builder: SheetBuilder, actor: Actor, item: unknown): void {
  const activities = attackActivities(item);
  if (activities.length === 0 || at(item, "system.type.value") === "ammo") return;
  const name = textAt(item, "name");
  if (!["weapon", "spell", "feat"].includes(textAt(item, "type"))) {
    throw new Unreadable("only weapons, spells and features bring their attacks");
  }
  const changes = enchantmentsOn(item).flatMap((effect) => {
    const own = changesOf(effect);
    const isTemporary = ["seconds", "rounds", "turns", "value"].some((unit) => at(effect, `duration.${unit}`));
    if (isTemporary && own.length > 0) builder.leaveOut(`${textAt(effect, "name")} on ${name}`, "it wears off");
    return isTemporary ? [] : own;
  });
  const enchantedName = new Fields(item, changes, actor.references).text("name");
  for (const [index, activity] of activities.entries()) {
    // The attack is built only when the sheet has room for it.
    const attack = () => new Attack(actor, item, activity, changes);
    const variant = index > 0 && textAt(activity, "name");
    builder.attack(
      variant ? `${enchantedName} ${variant.replace(/ attack$/i, "")}` : enchantedName,
      () => attack().toHit(),
      () => attack().damage(),
    );
  }
}

/** Weapons come first, so that a spell never takes a weapon's name or its place on a full sheet. */
export function addAttacks(builder: SheetBuilder, actor: Actor, items: unknown[]): void {
  const isWeapon = (item: unknown) => Number(at(item, "type") === "weapon");
  for (const item of items.toSorted((a, b) => isWeapon(b) - isWeapon(a))) {
    builder.attempt(textAt(item, "name"), () => addItem(builder, actor, item));
  }
}
