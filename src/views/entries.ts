import { counted, dotted, names, plain, quoted } from "../core/text.ts";
import type { Account } from "../game/history.ts";
import { countOf } from "../rules/points.ts";
import { FAVOR } from "../rules/rules.ts";
import { systemOf } from "../rules/systems/index.ts";
import type { Entry } from "../store/ledger.ts";
import type { Change, Deed, Outcome } from "../store/records.ts";
import { postLink } from "./awards.ts";
import { dieName, rulesName } from "./holdings.ts";

type Cast = Account["cast"];

export function nameIn(cast: Cast, number: number | undefined): string {
  return cast.get(number ?? 0)?.name ?? "a former player";
}

export function changeText(change: Change): string {
  switch (change.field) {
    case "steps":
      return `${dieName(change.before)} → ${dieName(change.after)}`;
    case "points":
      return `${change.before} → ${counted(change.after, "point")}`;
    case "spare":
      return `${change.before} → ${change.after} to give`;
    case "cp":
      return `${change.before / 100} → ${change.after / 100} CP`;
    case "levelGap":
      return `level gap ${change.before ?? "none"} → ${change.after ?? "none"}`;
    default:
      return `${plain(change.before)} → ${plain(change.after)}`;
  }
}

/** One for each character that the entry changed: "Wren: d4 → d6". */
export function changeLines(cast: Cast, { changes }: Pick<Entry, "changes">): string[] {
  return [...new Set(changes.map(({ character }) => character))].map((number) => {
    const theirs = changes.filter(({ character }) => character === number);
    return `${plain(nameIn(cast, number))}: ${theirs.map(changeText).join(", ")}`;
  });
}

/** For points, the most that anyone gained, since a cap may have cut the award short. */
export function prizeText({ ruleset }: { ruleset: string }, { changes }: Entry): string {
  const system = systemOf(ruleset);
  if (!system) return "Favor";
  const gained = Math.max(0, ...changes.map(({ before, after }) => Number(after) - Number(before)));
  return gained > 0 ? countOf(system, gained) : `${system.unit[1]} (already full)`;
}

export function bonusName({ ruleset, bonus }: { ruleset: string; bonus: string }): string {
  return systemOf(ruleset)?.bonuses.find(({ id }) => id === bonus)?.name ?? "Favor";
}

export function outcomeText({ before, after, dc, label }: Outcome): string {
  const total = before === undefined ? `rolled ${after}` : `${before} → ${after}`;
  return `${label ? `${quoted(label)}, ` : ""}${total}${dc === undefined ? "" : ` against DC ${dc}`}`;
}

export function reasonText({ reason, post }: Extract<Deed, { kind: "award" }>): string {
  return [reason && quoted(reason), post && `for ${postLink(post)}`].filter(Boolean).join(" ");
}

/** Who did what, and why. */
export function deedText(cast: Cast, entry: Entry): string {
  const { deed, actorId, actorName, session, undoes } = entry;
  const actor = plain(actorName);
  const [first, second] = deed.characters;
  const who = names(
    deed.characters.map((number) => nameIn(cast, number)),
    2,
  );
  const one = plain(nameIn(cast, first));
  const player = cast.get(first ?? 0)?.userId;
  const doer = player === undefined || player === actorId ? one : `${one} (played by ${actor})`;
  switch (deed.kind) {
    case "award":
      return dotted(`${actor} awarded ${prizeText(deed, entry)} to ${who}`, reasonText(deed));
    case "pass":
      return `${doer} passed ${counted(deed.steps, "step")} to ${plain(nameIn(cast, second))}`;
    case "give":
      return `${doer} gave ${prizeText(deed, entry)} to ${plain(nameIn(cast, second))}`;
    case "spend": {
      const spent = `${doer} ${deed.bonus === FAVOR ? "spent" : "took"} ${bonusName(deed)}`;
      return deed.secret ? `${spent} on a secret roll` : dotted(spent, deed.outcome && outcomeText(deed.outcome));
    }
    case "set":
      return `${actor} set ${one}'s ${deed.ruleset === FAVOR ? "die" : "points"}`;
    case "start":
      return deed.selfOpened ? `Session ${session} began` : `${actor} started session ${session}`;
    case "arrive":
      return `Starting point for ${who}`;
    case "end":
      return `${actor} ended session ${session}`;
    case "rules":
      return `${actor} set the rules: ${rulesName({ ...deed, points: systemOf(deed.points) })}${deed.keepD4 ? ", keeping the d4" : ""}`;
    case "gm":
      return `${actor} ${deed.removed ? "removed" : "added"} ${plain(deed.who.name)} as a GM`;
    case "create":
      return `${one} joined the party`;
    case "use":
      return `${actor} switched to ${one}`;
    case "edit":
      return `${actor} edited ${one}`;
    case "undo":
      return `${actor} undid #${undoes}`;
    case "carry":
      return `${actor} imported balances`;
  }
}

/** Points that became a share of a level gap that nobody had entered: the player's sheet needs them. */
export function sharesOwed(deed: Deed, nameOf: (character: number) => string): string[] {
  const party = deed.kind === "end" ? deed.party : [];
  return party
    .filter(({ cp, converted }) => cp === null && converted > 0)
    .map(({ character, percent }) => `${nameOf(character)} gains ${percent}% of the level gap`);
}
