import { LIMITS } from "../core/limits.ts";
import type { Mention } from "../core/people.ts";
import { refusal } from "../core/refusal.ts";
import { clip, comparable, nameFrom } from "../core/words.ts";
import type { Campaign } from "../store/campaigns.ts";
import type { Gm } from "../store/records.ts";
import { record } from "./record.ts";
import type { Interaction, Table } from "./table.ts";

const GM_ROLE = /^(gm|dm|game ?master|dungeon ?master)s?$/;

export function isGm({ actor, place }: Interaction, { gms }: Campaign): boolean {
  // Discord gives @everyone the server's id, and leaves it out of a member's roles.
  return gms.some(({ kind, id }) =>
    kind === "user" ? id === actor.id : id === place.serverId || actor.roles.some((role) => role.id === id),
  );
}

export function requireGm(table: Table, deed: string): void {
  const { campaign } = table;
  if (isGm(table, campaign)) return;
  const gms = clip(campaign.gms.map(({ name }) => name).join(" or "), 120) || "a server manager";
  throw refusal`Only a GM of ${campaign.name} can ${deed}. Ask ${gms}, or be added with \`/campaign gm\`.`;
}

export function requireFounder({ actor }: Interaction): void {
  if (actor.managesServer || actor.roles.some(({ name }) => GM_ROLE.test(comparable(name)))) return;
  throw refusal`Starting a campaign takes Manage Server, or a role named GM, DM, Game Master or Dungeon Master. Ask someone who has one.`;
}

export function gmFrom(who: Mention): Gm {
  if (who.kind === "user" && who.user.bot)
    throw refusal`${who.user.name} is a bot, so it can't run a game. Pick a person or a role.`;
  const { id, name } = who.kind === "user" ? who.user : who.role;
  return { kind: who.kind, id, name: nameFrom(name) };
}

export function changeGms(table: Table, who: Gm, removed: boolean): void {
  const { campaign } = table;
  if (!table.actor.managesServer) requireGm(table, "change its GMs");
  const others = campaign.gms.filter(({ kind, id }) => kind !== who.kind || id !== who.id);
  const listed = others.length < campaign.gms.length;
  if (removed && !listed) throw refusal`${who.name} isn't on the GM list. \`/campaign rules\` shows who is.`;
  if (removed && others.length === 0) throw refusal`${who.name} is the only GM. Add another first.`;
  if (!removed && listed) throw refusal`${who.name} is already a GM of ${campaign.name}.`;
  if (!removed && others.length >= LIMITS.gms) {
    throw refusal`The GM list is full at ${LIMITS.gms}. Remove someone, or add a role in place of its members.`;
  }
  campaign.gms = removed ? others : [...others, who];
  table.store.campaigns.save(campaign);
  record(table, { kind: "gm", who, removed, characters: [] });
}
