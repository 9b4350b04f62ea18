import { and, eq, sql } from "drizzle-orm";
import type { BalanceKey, Balances } from "../rules/currency.ts";
import type { Db } from "./database.ts";
import { balances } from "./schema.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export interface BalanceRows {
  of(campaignId: string, holder: number): Balances;
  /** Only the ledger's writer and an import call this, so that the history always adds up. */
  set(campaignId: string, holder: number, key: BalanceKey, amount: number): void;
}

export function balanceQueries(db: Db): BalanceRows {
  const ofHolder = and(eq(balances.campaignId, slot("campaignId")), eq(balances.holder, slot("holder")));
  const of = reader(db.select().from(balances).where(ofHolder));
  const set = writer(
    db
      .insert(balances)
      .values(slotsOf(balances))
      .onConflictDoUpdate({
        target: [balances.campaignId, balances.holder, balances.key],
        set: { amount: sql`excluded.amount` },
      }),
  );
  return {
    of: (campaignId, holder) =>
      Object.fromEntries(of.all({ campaignId, holder }).map(({ key, amount }) => [key, amount])),
    set: (campaignId, holder, key, amount) => void set({ campaignId, holder, key, amount }),
  };
}
