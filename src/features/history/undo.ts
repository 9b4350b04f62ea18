// An undo is a new entry that reverses an old one. `planUndo` checks everything and writes nothing.
import { type Edit, record } from "../../core/ledger.ts";
import { isInPlay, numbered } from "../../core/party.ts";
import { isGm } from "../../core/permissions.ts";
import { grantStartingAmounts } from "../../core/play.ts";
import { requireFreeName, requireRoomForCharacter } from "../../core/players.ts";
import { refusal } from "../../core/refusal.ts";
import { playsByChannel, poolsOf, type Table, useSession } from "../../core/table.ts";
import { updateDamage } from "../../rules/attacks.ts";
import { capOf } from "../../rules/currency.ts";
import { type Change, isBalanceChange, type Kind, POOL, stands } from "../../rules/entries.ts";
import { systemOf } from "../../rules/presets/index.ts";
import { spendPaidBy } from "../../rules/roll.ts";
import { blocks, PLAY, playerMayUndo, UNDOABLE } from "../../rules/undo.ts";
import type { Character } from "../../store/characters.ts";
import type { Entry } from "../../store/ledger.ts";
import type { Roll } from "../../store/rolls.ts";
import type { Session } from "../../store/sessions.ts";
import { requireOpen, requireOwnRoll } from "../rolls/open-rolls.ts";
import { SEARCH_DEPTH, shownTo } from "./history.ts";
import { encounterBlocker } from "./undo-encounters.ts";
import { inTheWay } from "./views.ts";

const INSTEAD: Partial<Record<Kind, () => Error>> = {
  undo: () => refusal`That entry is itself an undo. To bring back what it took, do that again.`,
  rules: () => refusal`A change of rules isn't undone. Change them back with \`/campaign rules\`.`,
  mode: () => refusal`A change of rules isn't undone. Change them back with \`/campaign rules\`.`,
  currency: () =>
    refusal`A change to a currency isn't undone. Change it back with \`/currency add\` or \`/currency remove\`.`,
  levels: () => refusal`A table of levels isn't undone. Enter it again with \`/campaign levels\`.`,
  gm: () => refusal`A change of GMs isn't undone. Change it back with \`/campaign gm\`.`,
  create: () => refusal`A new character isn't undone. Rename or retire them with \`/character edit\`.`,
  remove: () => refusal`A removal is for good. Make the character again with \`/character create\`.`,
  join: () => refusal`Joining a game isn't undone. Step out with \`/session leave\`.`,
  use: () => refusal`A switch of character isn't undone. Switch back with \`/character use\`.`,
  carry: () => refusal`Imported balances aren't undone. Change them with \`/favor set\` or \`/inspire set\`.`,
};

/** What an undo does, in order. A session that goes takes its starting amounts with it. */
export type UndoStep = { reverse: Entry } | { remove: Session } | { reopen: Session };

export interface UndoPlan {
  entry: Entry;
  steps: UndoStep[];
  /** A character who was made by the same command, and who stays. */
  newcomer: Character | undefined;
}

function latestUndoable({ store, campaign }: Table, count: number, actorId?: string): Entry[] {
  return store.ledger.latest(campaign.id, count, {
    kinds: UNDOABLE,
    undoable: true,
    actorId,
    after: campaign.lastEntry - SEARCH_DEPTH,
  });
}

export function lastOwnEntry(table: Table): Entry {
  const [last] = latestUndoable(table, 1, table.actor.id);
  if (!last) throw refusal`You have nothing to undo here. \`/history\` shows what has happened.`;
  return last;
}

export function entryNumbered({ store, campaign }: Table, number: number): Entry {
  const entry = store.ledger.get(campaign.id, number);
  if (!entry) throw refusal`There's no entry #${number}. \`/history\` shows the numbers.`;
  return entry;
}

function mayUndo(table: Table, entry: Entry): boolean {
  return isGm(table, table.campaign) || playerMayUndo(entry, table.actor.id, table.now);
}

/** The latest that the actor could name, newest first. */
export function undoableEntries(table: Table): Entry[] {
  return latestUndoable(table, 100).filter((entry) => mayUndo(table, entry));
}

function blockedBy(table: Table, entry: Entry | undefined): Error {
  // Only an export that was edited by hand has sessions and entries that disagree.
  if (!entry) return refusal`That entry doesn't match the campaign's sessions, so it can't be undone.`;
  return inTheWay(shownTo("asker", table, [entry]));
}

/** Reads back from the newest, a page at a time, since a blocker is usually near. */
function latestBlocker(table: Table, entry: Entry, alsoUndone: Set<number>): Entry | undefined {
  const holders = new Set(entry.changes.map(({ character }) => character));
  const bearingOn = holders.size === 1 ? [...holders][0] : undefined;
  for (let before: number | undefined; ; ) {
    const page: Entry[] = table.store.ledger.latest(table.campaign.id, 100, { after: entry.number, before, bearingOn });
    const found = page.find((later) => !alsoUndone.has(later.number) && blocks(later, entry, playsByChannel(table)));
    if (found || page.length < 100) return found;
    before = page.at(-1)?.number;
  }
}

function requireReversible(table: Table, { action }: Entry, change: Change): void {
  const { campaign } = table;
  const character = numbered(table, change.character);
  if (!character && change.character !== POOL) {
    throw refusal`A player in that entry has erased their data. Put balances right with \`/favor set\` or \`/inspire set\`.`;
  }
  if (character?.status === "removed")
    throw refusal`${character.name} has been removed since. Put balances right with \`/favor set\` or \`/inspire set\`.`;
  if (character && change.field === "name") requireFreeName(table, character.userId, change.before, character);
  if (character && change.field === "status" && !isInPlay(character))
    requireRoomForCharacter(table, character.userId, false);
  if (change.field === "session" && change.before !== null && action.kind === "leave") {
    const session = table.store.sessions.get(campaign.id, change.before);
    if (session?.endedAt !== null) throw blockedBy(table, session && entryOf(table, session, "end"));
  }
  if (!isBalanceChange(change) || change.field === "steps") return;

  const own = campaign.currencies.find(({ balance }) => balance === change.field);
  const currency = own ?? systemOf(campaign.pointsSystem);
  const paidIn = "ruleset" in action ? systemOf(action.ruleset) : currency;
  if (!own && paidIn !== currency)
    throw refusal`That entry is from another points system. Put balances right with \`/inspire set\`.`;
  if (
    !currency ||
    (change.field !== "spare" && change.before > capOf(currency)) ||
    (currency.holder === "character") === (change.character === POOL)
  ) {
    throw refusal`The rules have changed since that entry, and it no longer fits them. Put balances right with \`/inspire set\`.`;
  }
}

function entryOf({ store }: Table, session: Session, kind: Kind): Entry | undefined {
  return store.ledger.ofSession(session, [kind]).findLast(stands);
}

/** A session that has seen no play can be taken back. */
function stepsForStart(table: Table, start: Entry): UndoStep[] {
  const session = table.store.sessions.get(table.campaign.id, start.session ?? 0);
  if (session?.endedAt !== null) throw blockedBy(table, session && entryOf(table, session, "end"));
  const entries = table.store.ledger.ofSession(session).filter(stands);
  const played = entries.findLast(({ action }) => PLAY.includes(action.kind) || action.kind === "leave");
  if (played) throw blockedBy(table, played);
  const arrivals = entries.filter(({ action }) => action.kind === "arrive" || action.kind === "join").reverse();
  return [...arrivals.map((reverse) => ({ reverse })), { remove: session }, { reverse: start }];
}

function stepsForEnd(table: Table, end: Entry): UndoStep[] {
  const { store, campaign } = table;
  const session = store.sessions.get(campaign.id, end.session ?? 0);
  if (!session) throw blockedBy(table, undefined);
  const byChannel = playsByChannel(table);
  const [laterEnd] = store.ledger.latest(campaign.id, 1, { kinds: ["end"], undoable: true, after: end.number });
  if (laterEnd && !byChannel) throw blockedBy(table, laterEnd);

  const next = byChannel ? store.sessions.openIn(campaign.id, session.channelId) : store.sessions.open(campaign.id)[0];
  const start = next && entryOf(table, next, "start");
  // Nobody chose to open a session that opened by itself, so nobody should have to know to undo it.
  if (next && (!start || !next.selfOpened)) throw blockedBy(table, start);
  return [...(start ? stepsForStart(table, start) : []), { reopen: session }, { reverse: end }];
}

function madeWith(table: Table, { number, part }: Entry): Character | undefined {
  for (let back = 1; back <= part; back++) {
    const { action } = table.store.ledger.get(table.campaign.id, number - back) ?? {};
    if (action?.kind === "create") return numbered(table, action.characters[0] ?? 0);
  }
  return undefined;
}

function planReversal(table: Table, entry: Entry): UndoPlan {
  const { action, number, undoneBy } = entry;
  if (undoneBy !== null) throw refusal`Entry #${number} was already undone, by #${undoneBy}.`;
  const instead = INSTEAD[action.kind];
  if (instead) throw instead();
  const later = encounterBlocker(table, entry);
  if (later !== undefined) throw blockedBy(table, table.store.ledger.get(table.campaign.id, later));
  const steps =
    action.kind === "start"
      ? stepsForStart(table, entry)
      : action.kind === "end"
        ? stepsForEnd(table, entry)
        : [{ reverse: entry }];
  const alsoUndone = new Set<number>();
  for (const { reverse } of steps.filter((step) => "reverse" in step)) {
    const blocker = latestBlocker(table, reverse, alsoUndone);
    if (blocker) throw blockedBy(table, blocker);
    for (const change of reverse.changes) requireReversible(table, reverse, change);
    alsoUndone.add(reverse.number);
  }
  return { entry, steps, newcomer: madeWith(table, entry) };
}

export function planUndo(table: Table, entry: Entry): UndoPlan {
  if (mayUndo(table, entry)) return planReversal(table, entry);
  throw refusal`Players can undo only their own pass, within five minutes. Ask a GM to \`/undo\` entry ${entry.number}.`;
}

/** A spend that could not have changed its roll can be taken back by its player, for as long as the roll is open. */
export function planTakeBack(table: Table, roll: Roll, number: number): UndoPlan {
  const spend = spendPaidBy(roll.state, number);
  const entry = entryNumbered(table, number);
  if (entry.actorId !== table.actor.id) requireOwnRoll(table, roll);
  if (!spend?.wasted || spend.undone) throw refusal`That has been taken back already.`;
  requireOpen(table, roll);
  return planReversal(table, entry);
}

function reverse(table: Table, entry: Entry): Entry {
  const edits = entry.changes.map(
    ({ character, field, before }) => [numbered(table, character) ?? poolsOf(table), { [field]: before }] as Edit,
  );
  return record(table, { kind: "undo", characters: entry.action.characters }, edits, entry.number);
}

function markRoll(table: Table, { action, number }: Entry, takenBack: boolean): Roll | undefined {
  const { store, campaign } = table;
  const roll = action.kind === "spend" && action.roll ? store.rolls.get(campaign.serverId, action.roll) : undefined;
  // An imported history names the rolls of the campaign that it was copied from.
  const spend = roll?.campaignId === campaign.id ? spendPaidBy(roll.state, number) : undefined;
  if (!roll || !spend) return undefined;
  Object.assign(spend, { undone: true, takenBack: takenBack || undefined });
  updateDamage(roll.state.parts, table.random);
  store.rolls.save(roll);
  return roll;
}

/** Gives the new entry, and the roll that an undone spend was on. */
export function undo(
  table: Table,
  { entry, steps }: UndoPlan,
  takenBack = false,
): { undo: Entry; roll: Roll | undefined } {
  const { store, campaign } = table;
  const written: Entry[] = [];
  for (const step of steps) {
    if ("reverse" in step) written.push(reverse(table, step.reverse));
    else if ("reopen" in step) {
      const session = { ...step.reopen, endedAt: null, lastEntry: null };
      store.sessions.save(session);
      useSession(table, session);
    } else {
      store.sessions.remove(step.remove);
      useSession(table, undefined);
      if (campaign.lastSession === step.remove.number)
        store.campaigns.save(Object.assign(campaign, { lastSession: step.remove.number - 1 }));
    }
  }
  if (!PLAY.includes(entry.action.kind)) grantStartingAmounts(table);
  return { undo: written.at(-1) as Entry, roll: markRoll(table, entry, takenBack) };
}
