import { LIMITS } from "../core/limits.ts";
import { refusal } from "../core/refusal.ts";
import { nameFrom } from "../core/words.ts";
import type { Character } from "../store/characters.ts";
import type { Entry, NewEntry } from "../store/ledger.ts";
import type { Change, Deed, Sheet } from "../store/records.ts";
import type { Table } from "./table.ts";

export type Edit = [Character, Partial<Sheet>];

/** A full campaign can still end its session and gain a GM, which it needs in order to move on. */
const LAST_DEEDS: Deed["kind"][] = ["end", "gm", "carry"];
export const MAX_HISTORY_BYTES: number = LIMITS.historyBytes + 250_000;

/** No less than the entry's size in an export. */
export function bytesOf({ actorName, deed, changes }: Pick<NewEntry, "actorName" | "deed" | "changes">): number {
  return 180 + Buffer.byteLength(JSON.stringify([actorName, deed, changes]));
}

/** The only way that a sheet changes, so the ledger always adds up to it. */
export function record(table: Table, deed: Deed, edits: Edit[] = [], undoes: number | null = null): Entry {
  const { store, campaign } = table;
  const session = campaign.sessionsEnded + 1;
  const entry: Entry = {
    campaignId: campaign.id,
    number: campaign.lastEntry + 1,
    interactionId: table.id,
    part: table.written.length,
    at: table.now,
    session: store.sessions.get(campaign.id, session) ? session : null,
    channelId: table.place.channelId,
    actorId: table.actor.id,
    actorName: nameFrom(table.actor.name),
    deed,
    changes: edits.flatMap((edit) => apply(table, edit)),
    undoes,
    undoneBy: null,
  };
  campaign.lastEntry = entry.number;
  campaign.historyBytes += bytesOf(entry);
  if (campaign.historyBytes > (LAST_DEEDS.includes(deed.kind) ? MAX_HISTORY_BYTES : LIMITS.historyBytes)) {
    throw refusal`${campaign.name}'s history is full. To play on with every balance, a GM runs \`/session end\`, \`/campaign export\`, then \`/campaign import\` with history off.`;
  }
  store.ledger.append(entry);
  store.campaigns.saveProgress(campaign);
  table.written.push(entry);
  table.changed.add(campaign);
  return entry;
}

function apply({ store }: Table, [character, next]: Edit): Change[] {
  const changes = (Object.keys(next) as (keyof Sheet)[])
    .filter((field) => next[field] !== undefined && next[field] !== character[field])
    .map((field) => ({ character: character.number, field, before: character[field], after: next[field] }) as Change);
  for (const { field, after } of changes) Object.assign(character, { [field]: after });
  if (changes.length > 0) store.characters.save(character);
  return changes;
}

/** Neither undone, nor an undo. */
export function stands(entry: Entry): boolean {
  return entry.undoneBy === null && entry.undoes === null;
}
