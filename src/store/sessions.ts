import { and, eq } from "drizzle-orm";
import type { Db } from "./database.ts";
import { sessions } from "./schema.ts";
import { reader, slot, slotsOf, writer } from "./statements.ts";

export type Session = typeof sessions.$inferSelect;

export interface Sessions {
  get(campaignId: string, number: number): Session | undefined;
  all(campaignId: string): Session[];
  add(session: Session): void;
  save(session: Session): void;
  remove(session: Session): void;
}

export function sessionQueries(db: Db): Sessions {
  const slots = slotsOf(sessions);
  const { campaignId, number, ...changeable } = slots;
  const inCampaign = eq(sessions.campaignId, slot("campaignId"));
  const one = and(inCampaign, eq(sessions.number, slot("number")));
  const get = reader(db, db.select().from(sessions).where(one));
  const add = writer(db, db.insert(sessions).values(slots));
  return {
    get: (campaignId, number) => get.get({ campaignId, number }),
    all: (campaignId) => db.select().from(sessions).where(inCampaign).orderBy(sessions.number).all({ campaignId }),
    add: (session) => void add(session),
    save: (session) => void db.update(sessions).set(changeable).where(one).run(session),
    remove: (session) => void db.delete(sessions).where(one).run(session),
  };
}
