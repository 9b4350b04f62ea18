import { everyone } from "../../core/party.ts";
import { poolsOf, type Table } from "../../core/table.ts";
import { type Balances, isPooled } from "../../rules/currency.ts";
import type { Action } from "../../rules/entries.ts";
import { sidesOf } from "../../rules/presets/favor.ts";
import type { Campaign } from "../../store/campaigns.ts";
import type { Character } from "../../store/characters.ts";
import type { NewEntry } from "../../store/ledger.ts";
import type { Macro } from "../../store/macros.ts";
import type { Session } from "../../store/sessions.ts";

export const FORMAT = 1 as const;

export type ArchivedCharacter = Omit<Character, "campaignId" | "balances" | "cp" | "autoNamed" | "session"> & {
  points: number;
  spare: number;
  balances?: Record<string, number>;
  /** The number of sides, 0 for none. */
  favorDie: number;
  characterPoints: number;
  macros: Pick<Macro, "name" | "dice">[];
};
export type ArchivedEntry = Omit<NewEntry, "campaignId" | "interactionId" | "part" | "at" | "action"> & {
  at: string;
  deed: Action;
};

/** A whole campaign, as `/campaign export` writes it. Times are ISO 8601. */
export interface Archive {
  format: typeof FORMAT;
  campaign: Pick<Campaign, "name" | "serverId" | "favor" | "pointsOn" | "pointsSystem" | "keepD4" | "gms"> & {
    lastActAt: string;
  };
  pools?: Record<string, number>;
  characters: ArchivedCharacter[];
  sessions: (Pick<Session, "number" | "title" | "selfOpened" | "reminded" | "firstEntry"> & {
    openedAt: string;
    endedAt: string | null;
  })[];
  history: ArchivedEntry[];
}

export function isoTime(ms: number): string {
  return new Date(ms).toISOString();
}

function ownBalances(
  { currencies }: Campaign,
  balances: Balances,
  pooled: boolean,
): Record<string, number> | undefined {
  const held = currencies
    .filter((currency) => isPooled(currency) === pooled)
    .map(({ name, balance }) => [name, balances[balance] ?? 0]);
  return currencies.length > 0 ? Object.fromEntries(held) : undefined;
}

export function archivedCharacter({ store, campaign }: Table, character: Character): ArchivedCharacter {
  const { number, name, userId, playerName, status, chosen, cp, levelGap } = character;
  const { steps = 0, points = 0, spare = 0 } = character.balances;
  const macros = store.macros.of(character).map((macro) => ({ name: macro.name, dice: macro.dice }));
  const balances = {
    favorDie: sidesOf(steps),
    points,
    spare,
    characterPoints: cp / 100,
    balances: ownBalances(campaign, character.balances, false),
  };
  return { number, name, userId, playerName, status, chosen, ...balances, levelGap, macros };
}

export function archivedEntry(entry: NewEntry): ArchivedEntry {
  const { number, at, session, channelId, actorId, actorName, action, changes, undoes } = entry;
  return { number, at: isoTime(at), session, channelId, actorId, actorName, deed: action, changes, undoes };
}

export function exportCampaign(table: Table): Archive {
  const { store, campaign } = table;
  const { name, serverId, favor, pointsOn, pointsSystem, keepD4, gms, lastActAt } = campaign;
  return {
    format: FORMAT,
    campaign: { name, serverId, favor, pointsOn, pointsSystem, keepD4, gms, lastActAt: isoTime(lastActAt) },
    pools: ownBalances(campaign, poolsOf(table).balances, true),
    characters: everyone(table).map((character) => archivedCharacter(table, character)),
    sessions: store.sessions.all(campaign.id).map(({ campaignId: _, ...session }) => ({
      ...session,
      openedAt: isoTime(session.openedAt),
      endedAt: session.endedAt === null ? null : isoTime(session.endedAt),
    })),
    history: store.ledger.after(campaign.id, 0).map(archivedEntry),
  };
}
