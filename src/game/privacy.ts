import { totalOf } from "../rules/roll.ts";
import type { Entry, NewEntry } from "../store/ledger.ts";
import { dropUploadsOf } from "../store/people.ts";
import { type Deed, ERASED } from "../store/records.ts";
import {
  type ArchivedCharacter,
  type ArchivedEntry,
  archivedCharacter,
  archivedEntry,
  isoTime,
} from "./archive/export.ts";
import { accountOf } from "./history.ts";
import { charactersOf, numbersOf } from "./party.ts";
import { bytesOf } from "./record.ts";
import type { Interaction, Table } from "./table.ts";

const NOBODY = { id: "0", name: "A former player" };
const EVERY = Number.MAX_SAFE_INTEGER;
const ERASED_AT_ONCE = 2000;

export interface CampaignData {
  campaign: string;
  gm: boolean;
  characters: ArchivedCharacter[];
  history: ArchivedEntry[];
}

export interface RollData {
  at: string;
  channelId: string;
  name: string;
  dice: string;
  total: number;
  secret: boolean;
}

function entriesOf(table: Table, count: number = EVERY): Entry[] {
  const { store, campaign, actor } = table;
  const player = { userId: actor.id, characters: numbersOf(charactersOf(table, actor.id)) };
  return store.ledger.latest(campaign.id, count, { player }).reverse();
}

/** What one campaign holds about the actor, if anything. */
export function dataIn(table: Table): CampaignData | undefined {
  const { campaign, actor } = table;
  const gm = campaign.gms.some(({ id }) => id === actor.id);
  const characters = charactersOf(table, actor.id).map((character) => archivedCharacter(table, character));
  const history = accountOf(table, entriesOf(table), "asker").entries.map(archivedEntry);
  return gm || characters.length + history.length > 0
    ? { campaign: campaign.name, gm, characters, history }
    : undefined;
}

export function rollsOf({ store, place, actor }: Interaction): RollData[] {
  return store.rolls.recent(place.serverId, actor.id, EVERY).map(({ at, channelId, name, state, secret }) => {
    return { at: isoTime(at), channelId, name, dice: state.typed, total: totalOf(state), secret };
  });
}

/**
 * The entries stay, without the person in them, so that everyone else's balances still add up.
 * A long history takes several calls: `more` asks for another, and the characters go with the last.
 */
export function eraseFrom(table: Table): { more: boolean } {
  const { store, campaign, actor } = table;
  const characters = charactersOf(table, actor.id);
  const theirs = new Set(numbersOf(characters));
  const entries = entriesOf(table, ERASED_AT_ONCE);
  for (const entry of entries) {
    const scrubbed = scrub(entry, actor.id, theirs);
    campaign.historyBytes += bytesOf(scrubbed) - bytesOf(entry);
    store.ledger.rewrite(scrubbed);
  }
  if (entries.length === ERASED_AT_ONCE) {
    store.campaigns.saveProgress(campaign);
    return { more: true };
  }
  store.rolls.removeOf(campaign.serverId, actor.id, characters);
  for (const character of characters) {
    store.macros.of(character).forEach(store.macros.remove);
    store.characters.remove(character);
  }
  campaign.gms = campaign.gms.filter(({ id }) => id !== actor.id);
  // The board is behind from now until it is redrawn, though no entry says so.
  if (campaign.boardEntry !== null) campaign.boardEntry = -1;
  store.campaigns.save(campaign);
  table.changed.add(campaign);
  return { more: false };
}

/** What belongs to no campaign. */
export function eraseLooseEnds({ store, place, actor }: Interaction): void {
  store.rolls.removeOf(place.serverId, actor.id, []);
  store.prompts.removeOf(place.serverId, actor.id);
  dropUploadsOf(store.db, place.serverId, actor.id);
}

function scrub(entry: NewEntry, userId: string, theirs: Set<number>): NewEntry {
  const hide = (character: number) => (theirs.has(character) ? ERASED : character);
  const deed: Deed = { ...entry.deed, characters: entry.deed.characters.map(hide) };
  if (deed.kind === "award") Object.assign(deed, { reason: undefined, post: undefined });
  if (deed.kind === "spend") Object.assign(deed, { roll: undefined, outcome: undefined });
  if (deed.kind === "end") deed.party = deed.party.filter(({ character }) => !theirs.has(character));
  if (deed.kind === "gm" && deed.who.id === userId) deed.who = { ...deed.who, ...NOBODY };
  const changes = entry.changes
    .filter(({ character, field }) => field !== "name" || !theirs.has(character))
    .map((change) => ({ ...change, character: hide(change.character) }));
  const actor = entry.actorId === userId ? { actorId: NOBODY.id, actorName: NOBODY.name } : {};
  return { ...entry, ...actor, deed, changes };
}
