// An attack is a d20 roll that is followed by its damage in the same command.
import { isD20Roll, type Random, rollCritical, type TypedRoll } from "../dice/index.ts";
import { succeeded } from "./outcomes.ts";
import { naturalOf, outcomeOf, type Part, rolledOf } from "./roll.ts";

const ATTACK = /\b(?:attacks?|atk|to[ -]hit)\b/i;

function isAttack({ dice, against, critRange, label = "" }: TypedRoll): boolean {
  return isD20Roll(dice) && (against === "ac" || critRange !== undefined || ATTACK.test(label));
}

/** The place of the attack whose damage this roll is. Damage that was typed as critical is doubled already. */
export function attackBefore(rolls: TypedRoll[], index: number): number | undefined {
  const attack = rolls.slice(0, index + 1).findLastIndex(({ dice }) => isD20Roll(dice));
  const found = rolls[attack];
  if (!found || attack === index || rolls[index]?.critical || rolls[index]?.dc !== undefined) return undefined;
  return isAttack(found) && found.repeat === 1 ? attack : undefined;
}

/** However it was typed, the target of an attack with its damage is an armour class, so its naturals count. */
export function withArmourClasses(rolls: TypedRoll[]): TypedRoll[] {
  const attacks = rolls.map((_, index) => attackBefore(rolls, index));
  return rolls.map((roll, index) =>
    roll.dc !== undefined && attacks.includes(index) ? { ...roll, against: roll.against ?? "ac" } : roll,
  );
}

/** A miss is never critical. Where the outcome has no degrees to tell by, the natural decides. */
export function isCriticalHit(attack: Part): boolean {
  const degree = outcomeOf(attack);
  if (attack.against === "under" || (degree && !succeeded(degree))) return false;
  if (attack.game === "pf2e") return degree ? degree === "critical success" : naturalOf(attack) === 20;
  return (naturalOf(attack) ?? 0) >= (attack.critRange ?? 20);
}

/** Makes each attack's damage critical, or not, as the attack now stands. */
export function updateDamage(parts: Part[], random: Random): void {
  for (const part of parts) {
    const attack = part.damageOf === undefined ? undefined : parts[part.damageOf];
    if (!attack) continue;
    const critical = isCriticalHit(attack);
    if (critical) part.doubled ??= rollCritical(part.dice, rolledOf(part), part.game ?? "dnd", random);
    part.critical = critical || undefined;
  }
}
