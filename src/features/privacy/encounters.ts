// A person's part in checks and fights. Their rolls are in the list of rolls, and are erased with those.
import type { Table } from "../../core/table.ts";
import { without } from "../../rules/initiative.ts";
import type { Check, Fight } from "../../store/encounters.ts";

export interface Encounters {
  checks: Check[];
  fights: Fight[];
}

export interface EncounterData {
  checks: { name: string; channelId: string; rolled: boolean }[];
  fights: { channelId: string; initiative: number }[];
}

export function encountersNaming({ store, campaign, actor }: Table): Encounters {
  return { checks: store.checks.naming(campaign.id, actor.id), fights: store.fights.naming(campaign.id, actor.id) };
}

/** It holds no DC and no blind result. */
export function encountersOf(table: Table): EncounterData {
  const { checks, fights } = encountersNaming(table);
  const isTheirs = ({ userId }: { userId?: string | undefined }) => userId === table.actor.id;
  return {
    checks: checks.map(({ channelId, state }) => ({ name: state.name, channelId, rolled: state.lines.some(isTheirs) })),
    fights: fights.flatMap(({ channelId, state }) =>
      state.fighters.filter(isTheirs).map(({ total }) => ({ channelId, initiative: total })),
    ),
  };
}

export function eraseFromEncounters({ store, actor }: Table, { checks, fights }: Encounters): void {
  const isOthers = ({ userId }: { userId?: string | undefined }) => userId !== actor.id;
  for (const check of checks) {
    const { asked, lines } = check.state;
    store.checks.save({
      ...check,
      state: { ...check.state, asked: asked.filter(isOthers), lines: lines.filter(isOthers) },
    });
  }
  for (const fight of fights) {
    const theirs = fight.state.fighters.filter((fighter) => !isOthers(fighter));
    store.fights.save({ ...fight, state: theirs.reduce((state, { id }) => without(state, id), fight.state) });
  }
}
