import { and, eq } from "drizzle-orm";
import type { Db } from "./database.ts";
import { creatureMacros } from "./schema.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export type CreatureMacro = typeof creatureMacros.$inferSelect;

export interface CreatureMacros {
  of(campaignId: string, creature: string): CreatureMacro[];
  all(campaignId: string): CreatureMacro[];
  add(macro: CreatureMacro): void;
  remove(macro: CreatureMacro): void;
}

export function creatureMacroQueries(db: Db): CreatureMacros {
  const { campaignId, creature, name } = creatureMacros;
  const inCampaign = eq(campaignId, slot("campaignId"));
  const ofCreature = and(inCampaign, eq(creature, slot("creature")));
  const of = reader(db.select().from(creatureMacros).where(ofCreature).orderBy(name));
  const all = reader(db.select().from(creatureMacros).where(inCampaign).orderBy(creature, name));
  const add = writer(db.insert(creatureMacros).values(slotsOf(creatureMacros)));
  const remove = writer(db.delete(creatureMacros).where(and(ofCreature, eq(name, slot("name")))));
  return {
    of: (campaignId, creature) => of.all({ campaignId, creature }),
    all: (campaignId) => all.all({ campaignId }),
    add: (macro) => void add(macro),
    remove: (macro) => void remove(macro),
  };
}
