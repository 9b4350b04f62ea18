/**
 * Foundry exports a character without its active effects applied. `Fields` applies them as each value is asked for,
 * so an effect that cannot be worked out costs only the rolls that depend on it.
 *
 *   new Fields(actor, actorChanges(actor), references).number("system.abilities.str.value") // 19, with the gauntlets
 */
import { at, listAt, numberAt, textAt } from "../json.ts";
import { add, flat, negate, type Sum } from "../sum.ts";
import { quoted, Unreadable } from "../unreadable.ts";
import { evaluate, type References } from "./formula.ts";

export interface Change {
  key: string;
  mode: string;
  value: string;
  priority: number;
  /** The effect's name, for the reason that a roll is left out. */
  effect: string;
}

/** By the number that Foundry stored before its version 14, which stores these names. */
const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

export function changesOf(effect: unknown): Change[] {
  if (at(effect, "disabled") === true || at(effect, "duration.expired") === true) return [];
  const stored = at(effect, "changes") ? listAt(effect, "changes") : listAt(effect, "system.changes");
  return stored.map((change) => {
    const mode = textAt(change, "type") || (MODES[Number(textAt(change, "mode") || 2)] ?? "custom");
    const [value, priority] = [at(change, "value"), at(change, "priority")];
    return {
      key: textAt(change, "key").replace(/^data\./, "system."),
      mode,
      value: typeof value === "boolean" ? String(value) : textAt(change, "value"),
      priority: typeof priority === "number" ? priority : 10 * MODES.indexOf(mode === "subtract" ? "add" : mode),
      effect: textAt(effect, "name") || textAt(effect, "label"),
    };
  });
}

export function isEnchantment(effect: unknown): boolean {
  return at(effect, "type") === "enchantment" || at(effect, "flags.dnd5e.type") === "enchantment";
}

/** Before dnd5e 3.2, attunement was one number, where 1 meant required and not yet attuned. */
export function lacksAttunement(item: unknown): boolean {
  const attunement = at(item, "system.attunement");
  return attunement === 1 || (attunement === "required" && at(item, "system.attuned") !== true);
}

function isInUse(item: unknown): boolean {
  const mustBeEquipped =
    at(item, "type") !== "consumable" || /^(rod|trinket|wand)$/.test(textAt(item, "system.type.value"));
  return !(mustBeEquipped && at(item, "system.equipped") === false) && !lacksAttunement(item);
}

/** The changes from the actor's own effects, and from those that its items in use pass on to it. */
export function actorChanges(actor: unknown): Change[] {
  const fromItems = listAt(actor, "items")
    .filter(isInUse)
    .flatMap((item) => {
      // A rider is a template that an enchantment copies to another item.
      const riders = new Set(listAt(item, "flags.dnd5e.riders.effect"));
      return listAt(item, "effects").filter(
        (effect) => at(effect, "transfer") !== false && !riders.has(at(effect, "_id")),
      );
    });
  return [...listAt(actor, "effects"), ...fromItems].filter((effect) => !isEnchantment(effect)).flatMap(changesOf);
}

function unknownEffect(change: Change): Unreadable {
  return new Unreadable(`I can't work out the effect ${quoted(change.effect)}`);
}

function applyToSum(current: Sum | undefined, amount: Sum, change: Change): Sum {
  if (change.mode === "override") return amount;
  if (change.mode === "add") return add(current ?? flat(0), amount);
  if (change.mode === "subtract") return add(current ?? flat(0), negate(amount));
  if (current?.dice.length || amount.dice.length > 0) throw unknownEffect(change);
  if (change.mode === "multiply") return flat((current?.flat ?? 0) * amount.flat);
  if (change.mode === "upgrade") return flat(Math.max(current?.flat ?? -Infinity, amount.flat));
  if (change.mode === "downgrade") return flat(Math.min(current?.flat ?? Infinity, amount.flat));
  // A custom change means whatever some module makes of it.
  throw unknownEffect(change);
}

export class Fields {
  readonly #json: unknown;
  readonly #references: References;
  readonly #changes = new Map<string, Change[]>();
  readonly #numbers = new Map<string, number | Unreadable>();

  constructor(json: unknown, changes: Change[], references: References) {
    this.#json = json;
    this.#references = references;
    for (const change of changes.toSorted((a, b) => a.priority - b.priority)) {
      if (!this.#changes.has(change.key)) this.#changes.set(change.key, []);
      this.#changes.get(change.key)?.push(change);
    }
  }

  #changesTo(path: string): Change[] {
    return this.#changes.get(path) ?? [];
  }

  isChanged(path: string): boolean {
    return this.#changes.has(path);
  }

  /** For fields whose changes only a module applies, so that their result cannot be known. */
  requireUnchanged(...paths: string[]): void {
    const change = paths.map((path) => this.#changesTo(path)[0]).find(Boolean);
    if (change) throw unknownEffect(change);
  }

  #applyAll(path: string, stored: Sum | undefined, references: References): Sum {
    let value = stored;
    for (const change of this.#changesTo(path)) value = applyToSum(value, evaluate(change.value, references), change);
    return value ?? flat(0);
  }

  formula(path: string, references = this.#references): Sum {
    const stored = textAt(this.#json, path);
    return this.#applyAll(path, stored ? evaluate(stored, references) : undefined, references);
  }

  number(path: string, fallback?: number): number {
    if (!this.isChanged(path)) return numberAt(this.#json, path, fallback);
    if (!this.#numbers.has(path)) {
      // This stays in place while the number is worked out, and so stops an effect that refers to itself.
      this.#numbers.set(path, new Unreadable("an effect on it can't be worked out"));
      const value = this.#applyAll(path, flat(numberAt(this.#json, path, fallback)), this.#references);
      if (value.dice.length === 0) this.#numbers.set(path, value.flat);
    }
    const known = this.#numbers.get(path);
    if (typeof known !== "number") throw known;
    return known;
  }

  text(path: string): string {
    let text = textAt(this.#json, path);
    for (const change of this.#changesTo(path)) {
      if (change.mode === "override") text = change.value.replace("{}", () => text).slice(0, 1000);
      else if (change.mode === "add" && (path === "name" || !text))
        text = `${text} ${change.value}`.trim().slice(0, 1000);
      else throw unknownEffect(change);
    }
    return text;
  }

  flag(path: string): boolean {
    let isSet = Boolean(at(this.#json, path));
    for (const change of this.#changesTo(path)) {
      const value = !["", "0", "false"].includes(change.value);
      if (change.mode === "override") isSet = value;
      else if (change.mode === "add" || change.mode === "upgrade") isSet ||= value;
      else if (change.mode === "multiply" || change.mode === "downgrade") isSet &&= value;
      else if (isSet !== value) throw unknownEffect(change);
    }
    return isSet;
  }

  set(path: string): Set<string> {
    const members = new Set(listAt(this.#json, path).filter((member) => typeof member === "string"));
    for (const change of this.#changesTo(path)) {
      if (change.mode === "override") members.clear();
      else if (change.mode !== "add" && !members.has(change.value)) throw unknownEffect(change);
      for (const member of change.value.match(/-?\w+/g) ?? []) {
        if (member.startsWith("-")) members.delete(member.slice(1));
        else members.add(member);
      }
    }
    return members;
  }
}
