// Loads what the party's list, the board and a session's opening message show.
import { labeller } from "../../core/naming.ts";
import { everyone, isInPlay, lineUp, presentAmong, rosterOf } from "../../core/party.ts";
import { type Holder, openSession, playsByChannel, poolsOf, type Table } from "../../core/table.ts";
import type { Campaign } from "../../store/campaigns.ts";
import type { Character } from "../../store/characters.ts";
import type { Session } from "../../store/sessions.ts";

export interface PartyRow {
  character: Character;
  /** The shortest name that tells them from the others. */
  label: string;
  /** Active, though their player is playing another. */
  inReserve: boolean;
}

export interface Party {
  campaign: Campaign;
  /** The one that is open here. */
  session: Session | undefined;
  /** Where the list covers a campaign with sessions by channel: every open game. */
  games: Session[] | undefined;
  rows: PartyRow[];
  pools: Holder;
}

export function partyOf(table: Table, characters: Character[], games?: Session[]): Party {
  const playing = new Set(presentAmong(table, characters));
  const labelOf = labeller(characters);
  const rows = lineUp(table, characters).map((character) => ({
    character,
    label: labelOf(character),
    inReserve: character.status === "active" && !playing.has(character) && character.session === null,
  }));
  return { campaign: table.campaign, session: openSession(table), games, rows, pools: poolsOf(table) };
}

function gamesOf(table: Table): Session[] | undefined {
  return playsByChannel(table) ? table.store.sessions.open(table.campaign.id) : undefined;
}

/** The roster of the game here, or else everyone. */
export function partyHere(table: Table): Party {
  const game = playsByChannel(table) ? openSession(table) : undefined;
  return game ? partyOf(table, rosterOf(table, game.number)) : partyOf(table, everyone(table), gamesOf(table));
}

/** A board has room for few, so those who are in a game come first. */
export function partyOnBoard(table: Table): Party {
  const party = partyOf(table, everyone(table).filter(isInPlay), gamesOf(table));
  party.rows.sort((a, b) => Number(b.character.session !== null) - Number(a.character.session !== null));
  return party;
}
