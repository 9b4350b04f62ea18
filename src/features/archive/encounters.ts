// Open checks and fights, as an export holds them. Their rolls come back as totals, like those of real dice.
import { LIMITS } from "../../core/limits.ts";
import type { Table } from "../../core/table.ts";
import type { CheckState } from "../../rules/checks.ts";
import type { Fighter, FightState } from "../../rules/initiative.ts";
import { type AppliedSpend, naturalOf, type RollState, rolledOf, standing } from "../../rules/roll.ts";
import { rulesOf } from "../../rules/rules.ts";
import type { Check, Fight } from "../../store/encounters.ts";
import type { Roll } from "../../store/rolls.ts";
import { stagingOwner } from "../../store/uploads.ts";

export interface ArchivedRoll {
  name: string;
  /** Undefined for a creature. */
  character?: number | undefined;
  userId: string;
  /** What the dice came to, before the spends. */
  total: number;
  natural?: number | undefined;
  spends: Pick<AppliedSpend, "balance" | "spend" | "name" | "emoji" | "adds" | "dice" | "softensFumble">[];
}

type Place = Pick<Check, "number" | "channelId" | "session">;
export type ArchivedCheck = Place &
  Omit<CheckState, "lines" | "damageRolled" | "calledOff"> & { lines: ArchivedRoll[] };
export type ArchivedFight = Place &
  Omit<FightState, "fighters"> & { fighters: (Omit<Fighter, "roll"> & { roll?: ArchivedRoll | undefined })[] };

export interface ArchivedEncounters {
  checks: ArchivedCheck[];
  fights: ArchivedFight[];
}

function archivedRoll(
  { store, campaign }: Table,
  id: string | undefined,
  playerId: string | undefined,
): ArchivedRoll | undefined {
  const roll = id === undefined ? undefined : store.rolls.get(campaign.serverId, id);
  if (!roll) return undefined;
  const [part] = roll.state.parts;
  const spends = standing(part).map(({ balance, spend, name, emoji, adds, dice, softensFumble }) => ({
    balance,
    spend,
    name,
    emoji,
    adds,
    dice,
    softensFumble,
  }));
  return {
    name: roll.name,
    character: roll.character ?? undefined,
    userId: playerId ?? roll.userId,
    total: rolledOf(part).total,
    natural: naturalOf(part),
    spends,
  };
}

/** Those that are over are told by the history. */
export function archivedEncounters(table: Table): ArchivedEncounters {
  const { store, campaign } = table;
  const stillOpen = <Row extends Check | Fight>(rows: Row[]) =>
    [...new Map(rows.map((row) => [row.channelId, row])).values()]
      .filter(({ closedBy }) => closedBy === null)
      .sort((a, b) => a.number - b.number)
      .slice(-LIMITS.exportedEncounters);
  return {
    checks: stillOpen(store.checks.all(campaign.id)).map(
      ({ number, channelId, session, state: { damageRolled: _, ...state } }) => ({
        number,
        channelId,
        session,
        ...state,
        lines: state.lines.flatMap(({ roll, userId }) => archivedRoll(table, roll, userId) ?? []),
      }),
    ),
    fights: stillOpen(store.fights.all(campaign.id)).map(({ number, channelId, session, state }) => ({
      number,
      channelId,
      session,
      ...state,
      fighters: state.fighters.map((fighter) => ({
        ...fighter,
        roll: state.round === 0 ? archivedRoll(table, fighter.roll, fighter.userId) : undefined,
      })),
    })),
  };
}

function rollRow(
  table: Table,
  place: Place,
  index: number,
  archived: ArchivedRoll,
  more: Partial<RollState> & { dc?: number | undefined },
): Roll {
  const { name, character, userId, total, natural, spends } = archived;
  const { game, points } = rulesOf(table.campaign);
  const { dc, ...state } = more;
  const part = {
    dice: total,
    rolled: { total, dice: [] },
    real: { natural },
    dc,
    game,
    naturalOneFails: points?.naturalOneFails,
    spends: spends.map((spend) => ({ ...spend, entry: 0 })),
  };
  return {
    id: `${table.campaign.id}-${place.number}-${index}`,
    serverId: stagingOwner(table.place.serverId),
    channelId: place.channelId,
    campaignId: table.campaign.id,
    session: place.session,
    userId,
    character: character ?? null,
    name,
    at: table.now,
    secret: state.blind ?? false,
    d20: true,
    messageId: null,
    state: { ...state, parts: [part], typed: "1d20", roller: character === undefined ? "creature" : undefined },
  };
}

export interface EncounterRows {
  checks: Check[];
  fights: Fight[];
  rolls: Roll[];
}

/** The latest check and the latest fight move to the channel of the import, since that is where the campaign is played now. */
export function encounterRows(table: Table, { checks, fights }: ArchivedEncounters): EncounterRows {
  const { campaign, now } = table;
  const rows: EncounterRows = { checks: [], fights: [], rolls: [] };
  function restoreRoll(...given: Parameters<typeof rollRow>): string {
    const roll = rollRow(...given);
    rows.rolls.push(roll);
    return roll.id;
  }
  const rowOf = (each: Place, all: Place[]) => {
    const moves =
      !all.some(({ channelId }) => channelId === table.place.channelId) &&
      all.every(({ number }) => number <= each.number);
    return {
      campaignId: campaign.id,
      number: each.number,
      session: each.session,
      channelId: moves ? table.place.channelId : each.channelId,
      at: now,
      closedBy: null,
    };
  };
  for (const check of checks) {
    const { number, channelId: _, session: __, ...state } = check;
    const row = rowOf(check, checks);
    const more = { check: number, blind: state.blind || undefined, dc: state.showsDc ? state.dc : undefined };
    const lines = state.lines.map((line, index) => ({
      roll: restoreRoll(table, row, index, line, more),
      ...(line.character !== undefined && { userId: line.userId, character: line.character }),
    }));
    rows.checks.push({ ...row, state: { ...state, lines } });
  }
  for (const fight of fights) {
    const { number, round, up, moves } = fight;
    const row = rowOf(fight, fights);
    const fighters = fight.fighters.map((fighter) => ({
      ...fighter,
      roll: fighter.roll && restoreRoll(table, row, fighter.id, fighter.roll, { fight: number }),
    }));
    rows.fights.push({ ...row, state: { fighters, round, up, moves } });
  }
  return rows;
}
