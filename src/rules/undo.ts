// Who may undo an entry, and which later entries stand in its way.
import { type Change, isBalanceChange, type Kind, type Recorded, settles, stands } from "./entries.ts";
import { systemOf } from "./presets/index.ts";

const PLAYER_WINDOW_MS = 5 * 60 * 1000;

export const PLAY: readonly Kind[] = ["award", "pass", "give", "spend"];

/** What someone does on purpose and can take back. Starting amounts can be undone too, by their number. */
export const UNDOABLE: readonly Kind[] = [
  ...PLAY,
  "set",
  "edit",
  "start",
  "end",
  "leave",
  "cp",
  "party",
  "check",
  "resolve",
  "fight",
];

export function playerMayUndo({ action, actorId, at }: Recorded, userId: string, now: number): boolean {
  return (action.kind === "pass" || action.kind === "give") && actorId === userId && now - at <= PLAYER_WINDOW_MS;
}

/** It counts even where it found none: a point given back from before it would slip into the next session. */
function clears({ action }: Recorded, { field, character }: Change, byChannel: boolean): boolean {
  if (!settles(action)) return false;
  if ((byChannel || action.kind === "leave") && character >= 0 && !action.characters.includes(character)) return false;
  if (field === "points" || field === "spare") return (systemOf(action.ruleset)?.end ?? "keep") !== "keep";
  return (character >= 0 || action.kind === "end") && (action.cleared?.some((id) => field === `own:${id}`) ?? false);
}

export function blocks(later: Recorded, entry: Recorded, byChannel: boolean): boolean {
  if (!stands(later)) return false;
  const { action } = entry;
  if (later.action.kind === "mode" && (settles(action) || action.kind === "start")) return true;
  // The percentages of an end have been paid out since.
  if (later.action.kind === "cp" && later.action.amount === undefined && settles(action)) {
    const paid = later.action.characters;
    if (action.party.some(({ character, cp }) => cp === null && paid.includes(character))) return true;
  }
  const touched = new Set(later.changes.map(({ character, field }) => `${character} ${field}`));
  return entry.changes.some(
    (change) =>
      touched.has(`${change.character} ${change.field}`) ||
      (isBalanceChange(change) && clears(later, change, byChannel)),
  );
}

export function reversed(changes: Change[]): Change[] {
  return changes.map((change) => ({ ...change, before: change.after, after: change.before }) as Change);
}
