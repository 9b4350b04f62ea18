// A campaign of years cannot be deleted in one short step. So it is first disowned, which hides it at once,
// and its rows then go a few at a time. Upkeep finishes what a stop interrupts.
import type { Steps } from "../../core/job.ts";
import type { Table } from "../../core/table.ts";
import { countRows, type Deletion, drainDisowned, drainRolls } from "../../store/bulk.ts";
import type { Campaign } from "../../store/campaigns.ts";
import type { Store } from "../../store/store.ts";
import type { Contents } from "./format.ts";

/** Runs a deletion to its end, with each of its steps as a write of its own. */
export async function inSteps(steps: Steps, begin: (store: Store) => Deletion): Promise<void> {
  let deletion: Deletion | undefined;
  let done: boolean | undefined;
  while (!done) {
    done = await steps.write(({ store }) => {
      deletion ??= begin(store);
      return deletion.next().done;
    });
  }
}

export function clearDisowned(steps: Steps, campaignId: string): Promise<void> {
  return inSteps(steps, ({ db }) => drainDisowned(db, campaignId));
}

export async function clearDeleted(steps: Steps, { serverId, id }: Campaign): Promise<void> {
  await inSteps(steps, ({ db }) => drainRolls(db, serverId, { campaignId: id }));
  await clearDisowned(steps, id);
}

export function contentsOf({ store, campaign }: Table): Contents {
  return { name: campaign.name, ...countRows(store.db, campaign.id) };
}
