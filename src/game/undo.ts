import { type Refusal, refusal } from "../core/refusal.ts";
import { MAX_POINTS } from "../rules/points.ts";
import { undoSpend } from "../rules/roll.ts";
import { systemOf } from "../rules/systems/index.ts";
import type { Character } from "../store/characters.ts";
import type { Entry } from "../store/ledger.ts";
import type { Change, Deed } from "../store/records.ts";
import type { Roll } from "../store/rolls.ts";
import { requireFreeName } from "./characters.ts";
import { isGm } from "./gms.ts";
import { numbered } from "./party.ts";
import { type Edit, record, stands } from "./record.ts";
import { openSession, standingIn, welcome } from "./sessions.ts";
import type { Table } from "./table.ts";

const PLAYER_WINDOW_MS = 5 * 60 * 1000;

type Kind = Deed["kind"];
const PLAY: Kind[] = ["award", "pass", "give", "spend"];
/** What someone does on purpose and can take back. Starting points can be undone too, by number. */
const UNDOABLE: Kind[] = [...PLAY, "set", "edit", "start", "end"];

const INSTEAD: Partial<Record<Kind, () => Refusal>> = {
  undo: () => refusal`That entry is itself an undo. To bring back what it took, do that again.`,
  rules: () => refusal`A change of rules isn't undone. Change them back with \`/campaign rules\`.`,
  gm: () => refusal`A change of GMs isn't undone. Change it back with \`/campaign gm\`.`,
  create: () => refusal`A new character isn't undone. Rename or retire them with \`/character edit\`.`,
  use: () => refusal`A switch of character isn't undone. Switch back with \`/character use\`.`,
  carry: () => refusal`Imported balances aren't undone. Change them with \`/favor set\` or \`/inspire set\`.`,
};

/** A later entry that must be undone first. */
export class InTheWay extends Error {
  readonly table: Table;
  readonly entry: Entry;

  constructor(table: Table, entry: Entry) {
    super("A later entry stands in the way");
    this.table = table;
    this.entry = entry;
  }
}

export interface Undone {
  entry: Entry;
  /** The new entry that reverses it. */
  undo: Entry;
  /** The roll that a spend was on. */
  roll: Roll | undefined;
  /** A character who was made by the same command, and who stays. */
  newcomer: Character | undefined;
}

export function lastOwnEntry({ store, campaign, actor }: Table): Entry {
  const [last] = store.ledger.standing(campaign.id, 1, UNDOABLE, actor.id);
  if (!last) throw refusal`You have nothing to undo here. \`/history\` shows what has happened.`;
  return last;
}

export function entryNumbered({ store, campaign }: Table, number: number): Entry {
  const entry = store.ledger.get(campaign.id, number);
  if (!entry) throw refusal`There's no entry #${number}. \`/history\` shows the numbers.`;
  return entry;
}

function mayUndo(table: Table, { deed, actorId, at }: Entry): boolean {
  const ownPass = (deed.kind === "pass" || deed.kind === "give") && actorId === table.actor.id;
  return isGm(table, table.campaign) || (ownPass && table.now - at <= PLAYER_WINDOW_MS);
}

/** The latest that the actor could name, newest first. */
export function undoableEntries(table: Table): Entry[] {
  return table.store.ledger.standing(table.campaign.id, 100, UNDOABLE).filter((entry) => mayUndo(table, entry));
}

export function undo(table: Table, entry: Entry): Undone {
  const { deed, number, undoneBy } = entry;
  if (!mayUndo(table, entry)) {
    throw refusal`Players can undo only their own pass, within five minutes. Ask a GM to \`/undo\` entry ${number}.`;
  }
  if (undoneBy !== null) throw refusal`Entry #${number} was already undone, by #${undoneBy}.`;
  const instead = INSTEAD[deed.kind];
  if (instead) throw instead();
  const reverseSession = deed.kind === "start" ? undoStart : undoEnd;
  const reversed = deed.kind === "start" || deed.kind === "end" ? reverseSession(table, entry) : reverse(table, entry);
  welcome(table);
  return { entry, undo: reversed, roll: markRoll(table, entry), newcomer: madeWith(table, entry) };
}

/** Even where it found none: a point given back from before it would slip into the next session. */
function clearsPoints({ deed }: Entry): boolean {
  return deed.kind === "end" && (systemOf(deed.ruleset)?.unspent ?? "kept") !== "kept";
}

function reverse(table: Table, entry: Entry): Entry {
  const { store, campaign } = table;
  const balances = new Set(entry.changes.map(({ character, field }) => `${character} ${field}`));
  const touches = ({ changes }: Entry) => changes.some(({ character, field }) => balances.has(`${character} ${field}`));
  const inPoints = ({ field }: Change) => field === "points" || field === "spare";
  const blocks = (later: Entry) => touches(later) || (entry.changes.some(inPoints) && clearsPoints(later));
  const blocker = store.ledger.after(campaign.id, entry.number).findLast((later) => stands(later) && blocks(later));
  if (blocker) throw new InTheWay(table, blocker);

  const system = systemOf(campaign.pointsSystem);
  const paidIn = "ruleset" in entry.deed ? systemOf(entry.deed.ruleset) : undefined;
  const edits = entry.changes.map((change): Edit => {
    const character = numbered(table, change.character);
    if (!character)
      throw refusal`A player in that entry has erased their data. Put balances right with \`/favor set\` or \`/inspire set\`.`;
    if (
      (inPoints(change) && paidIn !== system) ||
      (change.field === "points" && change.before > (system?.cap ?? MAX_POINTS))
    ) {
      throw refusal`That entry is from another points system. Put balances right with \`/inspire set\`.`;
    }
    if (change.field === "name") requireFreeName(table, character.userId, change.before, character);
    return [character, { [change.field]: change.before }];
  });
  return record(table, { kind: "undo", characters: entry.deed.characters }, edits, entry.number);
}

/** A session that has seen no play can be taken back, with its starting points. */
function undoStart(table: Table, start: Entry): Entry {
  const session = openSession(table);
  if (session?.number !== start.session) throw new InTheWay(table, nextOf(table, start, "end"));
  const entries = standingIn(table, session);
  const played = entries.findLast(({ deed }) => PLAY.includes(deed.kind));
  if (played) throw new InTheWay(table, played);
  for (const arrival of entries.filter(({ deed }) => deed.kind === "arrive").reverse()) reverse(table, arrival);
  table.store.sessions.remove(session);
  return reverse(table, start);
}

function undoEnd(table: Table, end: Entry): Entry {
  const { store, campaign } = table;
  const session = store.sessions.get(campaign.id, campaign.sessionsEnded);
  if (session?.number !== end.session) throw new InTheWay(table, nextOf(table, end, "end"));
  const next = openSession(table);
  if (next) {
    const start = nextOf(table, end, "start");
    // Nobody chose to open it, so nobody should have to know to undo it.
    if (!next.selfOpened) throw new InTheWay(table, start);
    undoStart(table, start);
  }
  store.sessions.save({ ...session, endedAt: null });
  campaign.sessionsEnded -= 1;
  store.campaigns.save(campaign);
  return reverse(table, end);
}

function nextOf({ store, campaign }: Table, entry: Entry, kind: Kind): Entry {
  const found = store.ledger
    .after(campaign.id, entry.number)
    .findLast((later) => stands(later) && later.deed.kind === kind);
  // Only an export that was edited by hand has sessions and entries that disagree.
  if (!found) throw refusal`That entry doesn't match the campaign's sessions, so it can't be undone.`;
  return found;
}

function madeWith(table: Table, { number, part }: Entry): Character | undefined {
  for (let back = 1; back <= part; back++) {
    const { deed } = table.store.ledger.get(table.campaign.id, number - back) ?? {};
    if (deed?.kind === "create") return numbered(table, deed.characters[0] ?? 0);
  }
  return undefined;
}

function markRoll({ store, campaign }: Table, { deed, number }: Entry): Roll | undefined {
  const roll = deed.kind === "spend" && deed.roll ? store.rolls.get(campaign.serverId, deed.roll) : undefined;
  // An imported history names the rolls of the campaign that it was copied from.
  if (roll?.campaignId !== campaign.id) return undefined;
  undoSpend(roll.state, number);
  store.rolls.save(roll);
  return roll;
}
