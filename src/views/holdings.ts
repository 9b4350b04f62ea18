import { dotted, plain } from "../core/text.ts";
import type { Chance } from "../dice/index.ts";
import type { Shift } from "../game/awards.ts";
import { DIE_NAMES, MAX_STEPS } from "../rules/favor.ts";
import { converts, countOf, type PointsSystem } from "../rules/points.ts";
import type { Rules } from "../rules/rules.ts";
import type { Character } from "../store/characters.ts";

export const FAVOR_EMOJI: string = "✨";

export function dieName(steps: number): string {
  return steps === 0 ? "no die" : `${DIE_NAMES[steps]}`;
}

export function track(steps: number): string {
  return "●".repeat(steps) + "○".repeat(MAX_STEPS - steps);
}

/** "d6 → d8 ●●●○○" */
export function dieShift({ before, character }: Shift): string {
  const now = `**${dieName(character.steps)}** ${track(character.steps)}`;
  return before.steps === character.steps ? `still ${now}` : `${dieName(before.steps)} → ${now}`;
}

/** "1 → 2 points" */
export function pointsShift(system: PointsSystem, { before, character }: Shift): string {
  const now = `**${countOf(system, character.points)}**`;
  return before.points === character.points ? `still ${now}` : `${before.points} → ${now}`;
}

export function cpText(hundredths: number): string {
  return `${hundredths / 100} CP`;
}

/** What a character holds, of what the table plays. */
export function holdings({ favor, points }: Rules, character: Character): string {
  const { steps, spare, cp } = character;
  return dotted(
    favor && `${track(steps)} ${dieName(steps)}`,
    points && `${points.emoji} ${character.points}${spare > 0 ? ` +${spare} to give` : ""}`,
    (converts(points) || cp > 0) && cpText(cp),
  );
}

export function rulesName({ favor, points }: Pick<Rules, "favor" | "points">): string {
  return [favor && "the Favor Die", points?.name].filter(Boolean).join(" and ") || "dice only";
}

export function viaGm(gm: string | undefined, verb = "played"): string {
  return gm === undefined ? "" : ` (${verb} by ${plain(gm)})`;
}

/** Never 0% or 100% unless it is. */
export function percent({ value, certain, impossible }: Chance): string {
  if (certain || impossible) return certain ? "100%" : "0%";
  // The nudge makes an exact half, such as 6.25, round up even after float error.
  const rounded = Math.round(value * 1000 + 1e-9) / 10;
  return rounded <= 0 ? "under 0.1%" : rounded >= 100 ? "over 99.9%" : `${rounded}%`;
}
