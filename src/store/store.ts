import { type BalanceRows, balanceQueries } from "./balances.ts";
import { type Boards, boardQueries } from "./boards.ts";
import { type Campaigns, campaignQueries } from "./campaigns.ts";
import { type Characters, characterQueries } from "./characters.ts";
import { type Connection, connectionTo } from "./connection.ts";
import { type CreatureMacros, creatureMacroQueries } from "./creature-macros.ts";
import { type Db, openDatabase } from "./database.ts";
import { type Check, checkQueries, type Encounters, type Fight, fightQueries } from "./encounters.ts";
import { type Erasures, erasureQueries } from "./erasures.ts";
import { type Ledger, ledgerQueries } from "./ledger.ts";
import { type LiveMessages, liveMessageQueries } from "./live-messages.ts";
import { type Macros, macroQueries } from "./macros.ts";
import type { MigrateOptions } from "./migrate.ts";
import { type Numbers, numberQueries } from "./numbers.ts";
import { type Prompts, promptQueries } from "./prompts.ts";
import { type Rolls, rollQueries } from "./rolls.ts";
import { receipts } from "./schema.ts";
import { type Sessions, sessionQueries } from "./sessions.ts";
import { slotsOf, writer } from "./statements.ts";

/** A campaign is only ever found through its server, and everything else through its campaign or server. */
export interface Store extends Connection {
  readonly campaigns: Campaigns;
  readonly characters: Characters;
  readonly balances: BalanceRows;
  readonly sessions: Sessions;
  readonly ledger: Ledger;
  readonly macros: Macros;
  readonly numbers: Numbers;
  readonly creatureMacros: CreatureMacros;
  readonly erasures: Erasures;
  readonly rolls: Rolls;
  readonly checks: Encounters<Check>;
  readonly fights: Encounters<Fight>;
  readonly liveMessages: LiveMessages;
  readonly prompts: Prompts;
  readonly boards: Boards;
  /** True the first time that an interaction is seen. */
  receive(interactionId: string, at: number): boolean;
}

export async function openStore(path: string, options?: MigrateOptions): Promise<Store> {
  return storeOn(await openDatabase(path, options));
}

export function storeOn(db: Db): Store {
  const connection = connectionTo(db);
  const receive = writer(db.insert(receipts).values(slotsOf(receipts)).onConflictDoNothing());
  return {
    ...connection,
    campaigns: campaignQueries(db),
    characters: characterQueries(db),
    balances: balanceQueries(db),
    numbers: numberQueries(db),
    creatureMacros: creatureMacroQueries(db),
    erasures: erasureQueries(db),
    sessions: sessionQueries(db),
    ledger: ledgerQueries(db),
    macros: macroQueries(db),
    rolls: rollQueries(db),
    checks: checkQueries(db),
    fights: fightQueries(db),
    liveMessages: liveMessageQueries(db),
    prompts: promptQueries(db),
    boards: boardQueries(db, connection.commit),
    receive: (id, at) => receive({ id: BigInt(id), at }) === 1,
  };
}
