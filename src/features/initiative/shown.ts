// Loads a fight for drawing.
import type { Table } from "../../core/table.ts";
import type { Offer } from "../../rules/currency.ts";
import { type Fighter, orderOf } from "../../rules/initiative.ts";
import type { Part } from "../../rules/roll.ts";
import type { Fight } from "../../store/encounters.ts";
import { spendsAfterRolls } from "../checks/shown.ts";
import { nameOf } from "./fights.ts";

export interface ShownFighter extends Fighter {
  name: string;
  /** The roll, for as long as it can take a spend. */
  part: Part | undefined;
}

export interface ShownFight {
  fight: Fight;
  order: ShownFighter[];
  offers: Offer[];
}

export function shownFight(table: Table, fight: Fight): ShownFight {
  const isForming = fight.state.round === 0 && fight.closedBy === null;
  const order = orderOf(fight.state).map((fighter) => ({
    ...fighter,
    name: nameOf(table, fighter),
    part:
      isForming && fighter.roll
        ? table.store.rolls.get(table.campaign.serverId, fighter.roll)?.state.parts[0]
        : undefined,
  }));
  return { fight, order, offers: isForming ? spendsAfterRolls(table) : [] };
}
