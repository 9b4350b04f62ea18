import type { Actor, Place } from "../core/people.ts";
import { refusal } from "../core/refusal.ts";
import type { Random } from "../dice/index.ts";
import type { PointsSystem } from "../rules/points.ts";
import type { Rules } from "../rules/rules.ts";
import { systemOf } from "../rules/systems/index.ts";
import type { Campaign } from "../store/campaigns.ts";
import type { Character } from "../store/characters.ts";
import type { Entry } from "../store/ledger.ts";
import type { Store } from "../store/store.ts";

/** Something that happened on the way, which the reply mentions. */
export type Aside =
  | { kind: "founded"; campaign: Campaign }
  | { kind: "opened"; session: number; system: PointsSystem | undefined }
  | { kind: "arrived"; characters: Character[]; system: PointsSystem }
  | { kind: "idle"; campaign: Campaign; session: number };

/** One interaction: who acts, where and when, and what has come of it so far. */
export interface Interaction {
  store: Store;
  random: Random;
  id: string;
  now: number;
  actor: Actor;
  place: Place;
  asides: Aside[];
  written: Entry[];
  changed: Set<Campaign>;
}

/** A scene in a campaign. */
export interface Table extends Interaction {
  campaign: Campaign;
  /** The characters read so far, so that each is one object however it was found. */
  cast: Map<number, Character>;
}

export function seat(scene: Interaction, campaign: Campaign): Table {
  // Spelled out, since Node 20 is slow to add fields to a spread copy, and every interaction comes through here.
  const { store, random, id, now, actor, place, asides, written, changed } = scene;
  return { store, random, id, now, actor, place, asides, written, changed, campaign, cast: new Map() };
}

export function campaignHere({ store, place }: Interaction): Campaign | undefined {
  return store.campaigns.playedAt([place.channelId, place.parentId, place.categoryId, place.serverId]);
}

/** Refuses to guess, where a category that we can't see might play another campaign. */
export function findTable(scene: Interaction): Table | undefined {
  const { store, place } = scene;
  const tied = (id: string | undefined) => id && store.campaigns.tiedTo(place.serverId, id);
  if (
    place.uncertain &&
    !tied(place.channelId) &&
    !tied(place.parentId) &&
    store.campaigns.onServer(place.serverId).length > 1
  ) {
    throw refusal`I can't tell which campaign is played here. Try again, or have a GM run \`/campaign use\` in this channel.`;
  }
  const campaign = campaignHere(scene);
  return campaign && seat(scene, campaign);
}

export function tableHere(scene: Interaction): Table {
  const table = findTable(scene);
  if (!table) throw refusal`There's no campaign here yet. A GM starts one with \`/favor award\` or \`/inspire award\`.`;
  return table;
}

/** For buttons, which belong to the campaign that posted them. */
export function tableOf(scene: Interaction, campaignId: string): Table {
  const campaign = scene.store.campaigns.get(scene.place.serverId, campaignId);
  if (!campaign) throw refusal`That campaign is gone. \`/party show\` has the one played here now.`;
  return seat(scene, campaign);
}

export function rulesOf({ favor, pointsOn, pointsSystem, keepD4 }: Campaign): Rules {
  return { favor, points: pointsOn ? systemOf(pointsSystem) : undefined, keepD4 };
}

export function requireFavor({ campaign }: Table): void {
  if (!campaign.favor) {
    throw refusal`${campaign.name} doesn't play the Favor Die. A GM can turn it on with \`/campaign rules\`.`;
  }
}

export function requirePoints({ campaign }: Table): PointsSystem {
  const { points } = rulesOf(campaign);
  if (!points)
    throw refusal`${campaign.name} doesn't play with points. A GM can turn them on with \`/campaign rules\`.`;
  return points;
}
