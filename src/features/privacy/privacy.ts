import type { Interaction } from "../../core/interaction.ts";
import type { Steps } from "../../core/job.ts";
import { bytesOf } from "../../core/ledger.ts";
import { charactersOf, numbersOf } from "../../core/party.ts";
import { type Table, tableFor } from "../../core/table.ts";
import { type Action, ERASED } from "../../rules/entries.ts";
import { totalOf } from "../../rules/roll.ts";
import type { Entry, NewEntry } from "../../store/ledger.ts";
import { dropUploadsOf } from "../../store/people.ts";
import {
  type ArchivedCharacter,
  type ArchivedEntry,
  archivedCharacter,
  archivedEntry,
  isoTime,
} from "../archive/export.ts";
import { shownTo } from "../history/history.ts";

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
  total: number | undefined;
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
  const history = shownTo("asker", table, entriesOf(table)).entries.map(archivedEntry);
  return gm || characters.length + history.length > 0
    ? { campaign: campaign.name, gm, characters, history }
    : undefined;
}

export function rollsOf({ store, place, actor }: Interaction): RollData[] {
  return store.rolls.recent(place.serverId, actor.id, EVERY).map(({ at, channelId, name, state, secret }) => {
    return {
      at: isoTime(at),
      channelId,
      name,
      dice: state.typed,
      total: state.blind ? undefined : totalOf(state.parts[0]),
      secret,
    };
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
  const action: Action = { ...entry.action, characters: entry.action.characters.map(hide) };
  if (action.kind === "award") Object.assign(action, { reason: undefined, post: undefined });
  if (action.kind === "spend") Object.assign(action, { roll: undefined, outcome: undefined });
  if (action.kind === "end") action.party = action.party.filter(({ character }) => !theirs.has(character));
  if (action.kind === "gm" && action.who.id === userId) action.who = { ...action.who, ...NOBODY };
  const changes = entry.changes
    .filter(({ character, field }) => field !== "name" || !theirs.has(character))
    .map((change) => ({ ...change, character: hide(change.character) }));
  const actor = entry.actorId === userId ? { actorId: NOBODY.id, actorName: NOBODY.name } : {};
  return { ...entry, ...actor, action, changes };
}

/** Erases the actor from every campaign of the server, a step at a time. It can be run again after an interruption. */
export async function erase(steps: Steps): Promise<void> {
  for (const { id } of await steps.write(({ store, place }) => store.campaigns.onServer(place.serverId))) {
    const step = (interaction: Interaction) => {
      const campaign = interaction.store.campaigns.get(interaction.place.serverId, id);
      return campaign !== undefined && eraseFrom(tableFor(interaction, campaign)).more;
    };
    while (await steps.write(step));
  }
  await steps.write((interaction) => {
    eraseLooseEnds(interaction);
    interaction.store.erasures.finish({ serverId: interaction.place.serverId, userId: interaction.actor.id });
  });
}
