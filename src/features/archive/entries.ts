// Ways to work through a whole history without holding it, or the main thread, all at once.
import type { Table } from "../../core/table.ts";
import { type Recorded, settles } from "../../rules/entries.ts";
import type { Entry } from "../../store/ledger.ts";

const PAGE = 500;

/** What one step on the main thread may write, so that it takes a few milliseconds. */
const BATCH_ROWS = 100;
const BATCH_BYTES = 100_000;

/** Oldest first, from the entry that follows `after`. */
export function* historyPages({ store, campaign }: Table, after = 0): Generator<Entry[]> {
  let page = store.ledger.after(campaign.id, after, PAGE);
  while (page.length > 0) {
    yield page;
    page = store.ledger.after(campaign.id, (page.at(-1) as Entry).number, PAGE);
  }
}

export function* historyOf(table: Table, after = 0): Generator<Entry> {
  for (const page of historyPages(table, after)) yield* page;
}

/** Groups rows so that each group is quick to write. */
export function* inBatches<Row>(rows: Iterable<Row>, sizeOf: (row: Row) => number): Generator<Row[]> {
  let [batch, bytes] = [[] as Row[], 0];
  for (const row of rows) {
    batch.push(row);
    bytes += sizeOf(row);
    if (batch.length < BATCH_ROWS && bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Every character's number that an entry holds, wherever it holds it. */
export function namedIn({ action, changes }: Pick<Recorded, "action" | "changes">): number[] {
  const rows = settles(action) ? [...changes, ...action.party, ...(action.others ?? [])] : changes;
  const lapsed = action.kind === "mode" ? action.lapsed : [];
  return action.characters.concat(
    lapsed,
    rows.map(({ character }) => character),
  );
}
