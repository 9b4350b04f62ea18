import { and, eq } from "drizzle-orm";
import type { Db } from "./database.ts";
import { characters } from "./schema.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export type Character = typeof characters.$inferSelect;

export interface Characters {
  get(campaignId: string, number: number): Character | undefined;
  /** In order of creation. */
  all(campaignId: string): Character[];
  ofPlayer(campaignId: string, userId: string): Character[];
  add(character: Character): void;
  save(character: Character): void;
  remove(character: Character): void;
}

export function characterQueries(db: Db): Characters {
  const slots = slotsOf(characters);
  const { campaignId, number, userId, ...changeable } = slots;
  const inCampaign = eq(characters.campaignId, slot("campaignId"));
  const one = and(inCampaign, eq(characters.number, slot("number")));
  const get = reader(db, db.select().from(characters).where(one));
  const all = reader(db, db.select().from(characters).where(inCampaign).orderBy(characters.number));
  const ofPlayer = reader(
    db,
    db
      .select()
      .from(characters)
      .where(and(inCampaign, eq(characters.userId, slot("userId")))),
  );
  const add = writer(db, db.insert(characters).values(slots));
  const save = writer(db, db.update(characters).set(changeable).where(one));
  return {
    get: (campaignId, number) => get.get({ campaignId, number }),
    all: (campaignId) => all.all({ campaignId }),
    ofPlayer: (campaignId, userId) => ofPlayer.all({ campaignId, userId }),
    add: (character) => void add(character),
    save: (character) => void save(character),
    remove: (character) => void db.delete(characters).where(one).run(character),
  };
}
