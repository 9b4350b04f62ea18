import { type Refusal, refusal } from "../../../core/refusal.ts";
import { clip } from "../../../core/words.ts";

export function damaged(where: string, what: string): Refusal {
  return refusal`That export is damaged at ${clip(where, 80)} (${clip(what, 120)}), so nothing was imported. Try the file as \`/campaign export\` gave it.`;
}

/** Refuses the file unless this holds. `where` is a path, such as "characters.0.points". */
export function need(holds: boolean, where: string, what: string): void {
  if (!holds) throw damaged(where, what);
}

export function distinct(values: unknown[]): boolean {
  return new Set(values).size === values.length;
}
