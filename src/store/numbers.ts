import { and, eq } from "drizzle-orm";
import type { Character } from "./characters.ts";
import type { Db } from "./database.ts";
import { numbers } from "./schema.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export type NamedNumber = typeof numbers.$inferSelect;

export interface Numbers {
  of(character: Character): NamedNumber[];
  add(number: NamedNumber): void;
  remove(number: NamedNumber): void;
  removeAllOf(character: Character): void;
}

export function numberQueries(db: Db): Numbers {
  const ofCharacter = and(eq(numbers.campaignId, slot("campaignId")), eq(numbers.character, slot("character")));
  const of = reader(db.select().from(numbers).where(ofCharacter).orderBy(numbers.name));
  const add = writer(db.insert(numbers).values(slotsOf(numbers)));
  const remove = writer(db.delete(numbers).where(and(ofCharacter, eq(numbers.name, slot("name")))));
  const removeAll = writer(db.delete(numbers).where(ofCharacter));
  return {
    of: ({ campaignId, number }) => of.all({ campaignId, character: number }),
    add: (number) => void add(number),
    remove: (number) => void remove(number),
    removeAllOf: ({ campaignId, number }) => void removeAll({ campaignId, character: number }),
  };
}
