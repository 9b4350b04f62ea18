import { stringify } from "csv-stringify/sync";
import { clip } from "../../core/words.ts";
import type { Change } from "../../rules/entries.ts";
import { DIE_NAMES } from "../../rules/presets/favor.ts";
import { sharesOwed } from "../history/entry-text.ts";
import type { Archive, ArchivedEntry } from "./export.ts";

/** The JSON has only a number for each, so a long list of names could outgrow the upload limit. */
const NAMES_ROOM = 100;
/** For the same reason, names are shortened once a history has so many changes that they would fill this. */
const CHANGED_NAMES_ROOM = 1_200_000;

const COLUMNS = [
  "entry",
  "time",
  "session",
  "by",
  "kind",
  "detail",
  "characters",
  "changes",
  "reason",
  "undone by",
] as const;
type Row = Record<(typeof COLUMNS)[number], string | number | null>;

/** Where lists are separated by semicolons, a spreadsheet starts a new cell after each, even inside quotes. */
const FORMULA_AFTER_SEMICOLON = /;(?=[\s"]*[=+\-@＝＋－＠])/g;

const FIELDS: Record<string, string> = {
  steps: "die",
  points: "points",
  spare: "spare",
  cp: "CP",
  levelGap: "level gap",
  name: "name",
  status: "status",
};

function changeText({ field, before, after }: Change): string {
  const shown = (value: Change["after"]) => {
    if (typeof value !== "number") return value ?? "none";
    return field === "steps" ? DIE_NAMES[value] : field === "cp" ? value / 100 : value;
  };
  return `${FIELDS[field] ?? field} ${shown(before)} to ${shown(after)}`;
}

function detailOf({ deed: action, undoes }: ArchivedEntry): string {
  if (action.kind === "spend") return action.bonus;
  if (action.kind === "gm") return `${action.removed ? "removed" : "added"} ${action.who.name}`;
  if (action.kind === "rules")
    return `favor ${action.favor ? "on" : "off"}, points ${action.points}${action.keepD4 ? ", keep-d4" : ""}`;
  if (action.kind === "undo") return `entry ${undoes}`;
  return ("ruleset" in action && action.ruleset) || "";
}

function reasonOf({ deed: action }: ArchivedEntry): string {
  return (action.kind === "award" && action.reason) || (action.kind === "spend" && action.outcome?.label) || "";
}

function rowsOf({ characters, history }: Archive): Row[] {
  const names = new Map(characters.map(({ number, name }) => [number, name]));
  const undoneBy = new Map(history.map(({ undoes, number }) => [undoes, number]));
  const nameOf = (number: number) => names.get(number) ?? "a former player";
  const mentions = history.reduce(
    (sum, { deed: action, changes }) => sum + changes.length + (action.kind === "end" ? action.party.length : 0),
    1,
  );
  const shortName = (number: number) => clip(nameOf(number), Math.floor(CHANGED_NAMES_ROOM / mentions));
  return history.map((entry) => {
    const { deed: action, changes } = entry;
    const effects = [
      ...changes.map((change) => `${shortName(change.character)}: ${changeText(change)}`),
      ...sharesOwed(action, shortName),
    ];
    return {
      entry: entry.number,
      time: entry.at,
      session: entry.session,
      by: entry.actorName,
      kind: action.kind,
      detail: detailOf(entry),
      characters: clip(action.characters.map(nameOf).join("; "), NAMES_ROOM),
      changes: effects.join("; "),
      reason: reasonOf(entry),
      "undone by": undoneBy.get(entry.number) ?? null,
    };
  });
}

/** One row for each entry. No cell can be taken for a formula. */
export function historyCsv(archive: Archive): string {
  // As arrays, which are written faster than objects.
  const rows = rowsOf(archive).map((row) => COLUMNS.map((column) => row[column]));
  return stringify([[...COLUMNS], ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_string: true,
  }).replace(FORMULA_AFTER_SEMICOLON, ";'");
}
