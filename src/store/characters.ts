import { and, count, eq, getTableColumns, max, type SQL, sql } from "drizzle-orm";
import type { Balances } from "../rules/currency.ts";
import type { Db } from "./database.ts";
import { balances, characters, macros, numbers } from "./schema.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export type Character = typeof characters.$inferSelect & { balances: Balances };

export interface Characters {
  get(campaignId: string, number: number): Character | undefined;
  /** In order of creation, the removed included. */
  all(campaignId: string): Character[];
  ofPlayer(campaignId: string, userId: string): Character[];
  /** Those on a session's roster. */
  ofSession(campaignId: string, session: number): Character[];
  /** How many there are, how many of them are still played, and the highest number. */
  tally(campaignId: string): { all: number; inPlay: number; lastNumber: number };
  /** Adds the character's balances too. */
  add(character: Character): void;
  /** Leaves the balances as they are. */
  save(character: Character): void;
  /** Deletes the character with their balances and their sheet. */
  remove(character: Character): void;
}

// Drizzle leaves column names unqualified in a single-table query, so the subquery is spelled out.
const held = sql<string>`(select json_group_object(key, amount) from balances
  where balances.campaign_id = characters.campaign_id and balances.holder = characters.number)`.as("balances");

export function characterQueries(db: Db): Characters {
  const slots = slotsOf(characters);
  const { campaignId, number, userId, ...changeable } = slots;
  const inCampaign = eq(characters.campaignId, slot("campaignId"));
  const one = and(inCampaign, eq(characters.number, slot("number")));

  function finder(where: SQL | undefined): (values: Record<string, unknown>) => Character[] {
    const rows = reader(
      db,
      db
        .select({ ...getTableColumns(characters), balances: held })
        .from(characters)
        .where(where),
    );
    return (values) =>
      rows
        .all(values)
        .map((row) => Object.assign(row, { balances: JSON.parse(row.balances) }) as Character)
        // Sorted here, since an ORDER BY tempts SQLite away from the narrower index.
        .sort((a, b) => a.number - b.number);
  }
  const get = finder(one);
  const all = finder(inCampaign);
  const ofPlayer = finder(and(inCampaign, eq(characters.userId, slot("userId"))));
  const ofSession = finder(and(inCampaign, eq(characters.session, slot("session"))));
  const add = writer(db, db.insert(characters).values(slots));
  const addBalance = writer(db, db.insert(balances).values(slotsOf(balances)));
  const save = writer(db, db.update(characters).set(changeable).where(one));
  const tally = db
    .select({
      all: count(),
      inPlay: sql<number>`total(status in ('active', 'away'))`,
      lastNumber: max(characters.number),
    })
    .from(characters)
    .where(inCampaign)
    .prepare();

  return {
    get: (campaignId, number) => get({ campaignId, number })[0],
    all: (campaignId) => all({ campaignId }),
    ofPlayer: (campaignId, userId) => ofPlayer({ campaignId, userId }),
    ofSession: (campaignId, session) => ofSession({ campaignId, session }),
    tally(campaignId) {
      const found = tally.get({ campaignId });
      return { all: found?.all ?? 0, inPlay: found?.inPlay ?? 0, lastNumber: found?.lastNumber ?? 0 };
    },
    add(character) {
      add(character);
      for (const [key, amount] of Object.entries(character.balances)) {
        addBalance({ campaignId: character.campaignId, holder: character.number, key, amount });
      }
    },
    save: (character) => void save(character),
    remove({ campaignId, number }) {
      for (const table of [macros, numbers]) {
        db.delete(table)
          .where(and(eq(table.campaignId, campaignId), eq(table.character, number)))
          .run();
      }
      db.delete(balances)
        .where(and(eq(balances.campaignId, campaignId), eq(balances.holder, number)))
        .run();
      db.delete(characters).where(one).run({ campaignId, number });
    },
  };
}
