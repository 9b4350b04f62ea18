// A person's part in checks and fights. Their rolls are in the list of rolls, and are erased with those.
import type { Table } from "../../core/table.ts";
import { without } from "../../rules/initiative.ts";

export interface EncounterData {
  checks: { name: string; channelId: string; rolled: boolean }[];
  fights: { channelId: string; initiative: number }[];
}

/** It holds no DC and no blind result. */
export function encountersOf({ store, campaign, actor }: Table): EncounterData {
  const isTheirs = ({ userId }: { userId?: string | undefined }) => userId === actor.id;
  return {
    checks: store.checks
      .all(campaign.id)
      .filter(({ state }) => [...state.asked, ...state.lines].some(isTheirs))
      .map(({ channelId, state }) => ({ name: state.name, channelId, rolled: state.lines.some(isTheirs) })),
    fights: store.fights
      .all(campaign.id)
      .flatMap(({ channelId, state }) =>
        state.fighters.filter(isTheirs).map(({ total }) => ({ channelId, initiative: total })),
      ),
  };
}

export function eraseFromEncounters({ store, campaign, actor }: Table): void {
  const isOthers = ({ userId }: { userId?: string | undefined }) => userId !== actor.id;
  for (const check of store.checks.naming(campaign.id, actor.id)) {
    const { asked, lines } = check.state;
    store.checks.save({
      ...check,
      state: { ...check.state, asked: asked.filter(isOthers), lines: lines.filter(isOthers) },
    });
  }
  for (const fight of store.fights.naming(campaign.id, actor.id)) {
    const theirs = fight.state.fighters.filter((fighter) => !isOthers(fighter));
    store.fights.save({ ...fight, state: theirs.reduce((state, { id }) => without(state, id), fight.state) });
  }
}
