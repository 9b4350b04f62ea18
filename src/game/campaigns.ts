import { LIMITS } from "../core/limits.ts";
import { refusal } from "../core/refusal.ts";
import { clip, comparable, nameFrom } from "../core/words.ts";
import type { PointsSystem } from "../rules/points.ts";
import type { Rules } from "../rules/rules.ts";
import { SYSTEMS, systemOf } from "../rules/systems/index.ts";
import type { Campaign } from "../store/campaigns.ts";
import type { Character } from "../store/characters.ts";
import type { Entry } from "../store/ledger.ts";
import { pickByName } from "./bonuses.ts";
import { isGm, requireFounder, requireGm } from "./gms.ts";
import { everyone, numbersOf } from "./party.ts";
import { type Edit, record } from "./record.ts";
import { welcome } from "./sessions.ts";
import { campaignHere, type Interaction, seat, type Table } from "./table.ts";

export const SCOPES = ["channel", "category", "server"] as const;
export type Scope = (typeof SCOPES)[number];

export const NO_POINTS = { id: "off", name: "No points" } as const;

/** Undefined for "off". */
export function systemNamed(text: string): PointsSystem | undefined {
  const found = pickByName([...SYSTEMS, NO_POINTS], text);
  if (found) return systemOf(found.id);
  throw refusal`I don't know the points system “${text}”. Pick from: ${[...SYSTEMS, NO_POINTS].map(({ id }) => id).join(", ")}.`;
}

export function requireRoom(scene: Interaction): void {
  requireFounder(scene);
  if (scene.store.campaigns.onServer(scene.place.serverId).length >= LIMITS.campaigns) {
    throw refusal`This server has its ${LIMITS.campaigns} campaigns. Make room with \`/campaign delete\`.`;
  }
}

export function campaignCalled({ store, place }: Interaction, name: string): Campaign | undefined {
  return store.campaigns.onServer(place.serverId).find((campaign) => comparable(campaign.name) === comparable(name));
}

/** A campaign with no history yet, whose GM is the actor. A server's first is its default. */
export function addCampaign(scene: Interaction, name: string, rules: Rules): Table {
  const { store, actor, place } = scene;
  requireRoom(scene);
  if (campaignCalled(scene, name)) {
    throw refusal`There's already a campaign called ${name}. Pick another name, or play it here with \`/campaign use\`.`;
  }
  const campaign: Campaign = {
    id: scene.id,
    serverId: place.serverId,
    name,
    favor: rules.favor,
    pointsOn: rules.points !== undefined,
    pointsSystem: rules.points?.id ?? null,
    keepD4: rules.keepD4,
    gms: [{ kind: "user", id: actor.id, name: nameFrom(actor.name) }],
    sessionsEnded: 0,
    lastEntry: 0,
    historyBytes: 0,
    lastActAt: scene.now,
    boardChannelId: null,
    boardMessageId: null,
    boardEntry: null,
  };
  store.campaigns.add(campaign);
  if (!store.campaigns.tiedTo(place.serverId, place.serverId)) store.campaigns.tie(campaign, place.serverId);
  return seat(scene, campaign);
}

/** First use: the server's campaign, named after it. */
export function foundCampaign(scene: Interaction, rules: Rules): Table {
  const table = addCampaign(scene, nameFrom(scene.place.serverName), rules);
  recordRules(table, rules);
  table.asides.push({ kind: "founded", campaign: table.campaign });
  return table;
}

/** Also gives the campaign that was played here until now. */
export function createCampaign(scene: Interaction, name: string, rules: Rules): [Table, Campaign | undefined] {
  requireRoom(scene);
  const displaced = requireFreePlace(scene, "channel");
  const table = addCampaign(scene, name, rules);
  scene.store.campaigns.tie(table.campaign, scene.place.channelId);
  recordRules(table, rules);
  return [table, displaced];
}

function placeOf({ place }: Interaction, scope: Scope): string {
  const id = { channel: place.channelId, category: place.categoryId, server: place.serverId }[scope];
  if (!id) throw refusal`I can't see a category around this channel. Use the channel scope instead.`;
  return id;
}

/** Throws unless the actor may take this place from the campaign that plays there, and gives that campaign. */
export function requireFreePlace(scene: Interaction, scope: Scope, taker?: Campaign): Campaign | undefined {
  const { store, place, actor } = scene;
  const tied = store.campaigns.tiedTo(place.serverId, placeOf(scene, scope));
  const played = scope === "channel" ? campaignHere(scene) : tied;
  // A campaign that began with no set-up has no tie, but the channel where it began is still its home.
  const holder = tied ?? (played && store.ledger.get(played.id, 1)?.channelId === place.channelId ? played : undefined);
  if (holder && holder.id !== taker?.id && !actor.managesServer && !isGm(scene, holder)) {
    throw refusal`This ${scope} belongs to ${holder.name}, so it takes one of its GMs or Manage Server. Try a channel or thread of your own.`;
  }
  return played?.id === taker?.id ? undefined : played;
}

export function tieCampaign(scene: Interaction, name: string, scope: Scope): Campaign {
  const campaign = campaignCalled(scene, name);
  if (!campaign) {
    const names = scene.store.campaigns.onServer(scene.place.serverId).map((other) => other.name);
    if (names.length === 0) throw refusal`This server has no campaign yet. Start one with \`/campaign create\`.`;
    throw refusal`No campaign here is called ${name}. Pick from: ${clip(names.join(", "), 300)}.`;
  }
  requireGm(seat(scene, campaign), "choose where it's played");
  requireFreePlace(scene, scope, campaign);
  scene.store.campaigns.tie(campaign, placeOf(scene, scope));
  return campaign;
}

function recordRules(table: Table, { favor, points, keepD4 }: Rules, edits: Edit[] = []): Entry {
  const characters = numbersOf(edits.map(([character]) => character));
  return record(table, { kind: "rules", favor, points: points?.id ?? "off", keepD4, characters }, edits);
}

export interface CarriedOver {
  character: Character;
  kept: number;
}

/** Held points go with a campaign to another system, up to its cap. Empty when the system stays. */
export function carriedOver(table: Table, system: PointsSystem | undefined): CarriedOver[] {
  if (!system || system.id === table.campaign.pointsSystem) return [];
  return everyone(table)
    .filter(({ points, spare }) => points + spare > 0)
    .map((character) => ({ character, kept: Math.min(character.points, system.cap) }));
}

export function changeRules(table: Table, rules: Rules): void {
  const { campaign } = table;
  requireGm(table, "change the rules");
  const edits = carriedOver(table, rules.points).map(
    ({ character, kept }): Edit => [character, { points: kept, spare: 0 }],
  );
  campaign.favor = rules.favor;
  campaign.keepD4 = rules.keepD4;
  campaign.pointsOn = rules.points !== undefined;
  campaign.pointsSystem = rules.points?.id ?? campaign.pointsSystem;
  table.store.campaigns.save(campaign);
  recordRules(table, rules, edits);
  welcome(table);
}

export function deleteCampaign(table: Table): void {
  const { store, campaign } = table;
  requireGm(table, "delete it");
  store.campaigns.remove(campaign);
  const [oldest] = store.campaigns.onServer(campaign.serverId);
  if (oldest && !store.campaigns.tiedTo(campaign.serverId, campaign.serverId)) {
    store.campaigns.tie(oldest, campaign.serverId);
  }
}
