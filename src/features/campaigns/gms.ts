import { record } from "../../core/ledger.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Mention } from "../../core/people.ts";
import { refusal } from "../../core/refusal.ts";
import type { Table } from "../../core/table.ts";
import { nameFrom } from "../../core/words.ts";
import type { Gm } from "../../rules/entries.ts";

export function gmFrom(who: Mention): Gm {
  if (who.kind === "user" && who.user.bot)
    throw refusal`${who.user.name} is a bot, so it can't run a game. Pick a person or a role.`;
  const { id, name } = who.kind === "user" ? who.user : who.role;
  return { kind: who.kind, id, name: nameFrom(name) };
}

export function changeGms(table: Table, who: Gm, removed: boolean): void {
  const { campaign } = table;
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
