/** What every reader gives, and the builder that keeps its names and sizes within the limits. */
import { LIMITS } from "../../../core/limits.ts";
import { clip, comparable, lengthOf, tidy } from "../../../core/words.ts";
import { type Damage, printAttack, printCheck, type Sum } from "./sum.ts";
import { Unreadable } from "./unreadable.ts";

export interface Sheet {
  /** As the preview names it, such as "Pathbuilder 2e". */
  format: string;
  name?: string;
  numbers: { name: string; value: number }[];
  rolls: { name: string; dice: string }[];
  leftOut: { what: string; why: string }[];
}

export const LARGEST_NUMBER: number = 1_000_000;

export const ABILITIES = {
  str: "strength",
  dex: "dexterity",
  con: "constitution",
  int: "intelligence",
  wis: "wisdom",
  cha: "charisma",
} as const;

export function modifierOf(score: number): number {
  return Math.floor((score - 10) / 2);
}

/** A long name is cut between words, so that typing all of it still finds the roll. */
function typeableName(name: string, room: number): string {
  const plain = tidy(name.slice(0, 200).replace(/[;#@]/g, " ")).replace(/^(?!\+\d+ \p{L})\P{L}+/u, "");
  if (lengthOf(plain) <= room) return plain;
  const start = [...plain].slice(0, room + 1).join("");
  return start.includes(" ") ? start.replace(/[ ,(-]+[^ ]*$/, "") : [...start].slice(0, room).join("");
}

export class SheetBuilder {
  readonly sheet: Sheet;
  readonly #rollNames = new Set<string>();

  constructor(format: string, name = "") {
    const kept = [...tidy(name.slice(0, 200))].slice(0, LIMITS.name).join("").trim();
    this.sheet = { format, ...(kept && { name: kept }), numbers: [], rolls: [], leftOut: [] };
  }

  leaveOut(what: string, why: string): void {
    this.sheet.leftOut.push({ what: clip(tidy(what.slice(0, 200)), 50), why });
  }

  /** Gives what `work` gives, or names `what` as left out when it is unreadable. */
  attempt<Value>(what: string, work: () => Value): Value | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.leaveOut(what, error.message);
      return undefined;
    }
  }

  number(name: string, work: () => number): void {
    this.attempt(name, () => {
      if (this.sheet.numbers.length >= LIMITS.numbers) {
        throw new Unreadable(`a sheet holds ${LIMITS.numbers} numbers`);
      }
      const value = work();
      if (!Number.isInteger(value)) throw new Unreadable("not a whole number");
      if (Math.abs(value) > LARGEST_NUMBER) throw new Unreadable("larger than a million");
      this.sheet.numbers.push({ name, value: value + 0 });
    });
  }

  /** Of rolls that share a name, the first keeps it and the rest are numbered. */
  roll(name: string, work: () => string): void {
    this.attempt(name, () => {
      if (this.sheet.rolls.length >= LIMITS.macros) {
        throw new Unreadable(`a sheet holds ${LIMITS.macros} rolls`);
      }
      let unique = typeableName(name, LIMITS.name);
      if (!unique) throw new Unreadable("a name needs a letter in it");
      const dice = work();
      if (lengthOf(dice) > LIMITS.macroDice) throw new Unreadable(`longer than ${LIMITS.macroDice} characters`);
      for (let copy = 2; this.#rollNames.has(comparable(unique)); copy++) {
        unique = `${typeableName(name, LIMITS.name - ` ${copy}`.length)} ${copy}`;
      }
      this.#rollNames.add(comparable(unique));
      this.sheet.rolls.push({ name: unique, dice });
    });
  }

  check(name: string, bonus: () => Sum): void {
    this.roll(name, () => printCheck(bonus()));
  }

  /** An attack whose damage is unreadable still rolls to hit. */
  attack(name: string, toHit: () => Sum, damage: () => Damage[]): void {
    this.roll(name, () => {
      const bonus = toHit();
      const alone = printAttack(bonus, []);
      return this.attempt(`${name} damage`, () => printAttack(bonus, damage())) ?? alone;
    });
  }
}
