import { and, eq } from "drizzle-orm";
import type { Character } from "./characters.ts";
import type { Db } from "./database.ts";
import { macros } from "./schema.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export type Macro = typeof macros.$inferSelect;

export interface Macros {
  of(character: Character): Macro[];
  add(macro: Macro): void;
  remove(macro: Macro): void;
  removeAllOf(character: Character): void;
}

export function macroQueries(db: Db): Macros {
  const inCampaign = eq(macros.campaignId, slot("campaignId"));
  const ofCharacter = and(inCampaign, eq(macros.character, slot("character")));
  const of = reader(db.select().from(macros).where(ofCharacter).orderBy(macros.name));
  const add = writer(db.insert(macros).values(slotsOf(macros)));
  return {
    of: ({ campaignId, number }) => of.all({ campaignId, character: number }),
    add: (macro) => void add(macro),
    removeAllOf: ({ campaignId, number }) =>
      void db.delete(macros).where(ofCharacter).run({ campaignId, character: number }),
    remove: (macro) =>
      void db
        .delete(macros)
        .where(and(ofCharacter, eq(macros.name, macro.name)))
        .run(macro),
  };
}
