// Statements that are prepared once, for the queries of everyday play:
//   const get = reader(db, db.select().from(rolls).where(eq(rolls.id, slot("id"))));
//   get.get({ id });
import { getTableColumns, type Placeholder, type SQL, sql, type Table } from "drizzle-orm";
import type { Db } from "./database.ts";

export const slot: (name: string) => Placeholder = sql.placeholder;

/**
 * A placeholder for `.limit()`. SQLite compiles a statement anew on every run when its LIMIT is a bare parameter,
 * which takes several times as long as the query. Typed as a placeholder because `limit` accepts SQL but does not say so.
 */
export function limitSlot(name: string): Placeholder {
  return sql`${slot(name)} + 0` as unknown as Placeholder;
}

/** A placeholder for each column, named after it, whose value is encoded as that column's are. */
export function slotsOf<T extends Table>(table: T): Record<keyof T["_"]["columns"], SQL> {
  const slots = Object.entries(getTableColumns(table)).map(([name, column]) => [
    name,
    sql`${sql.param(slot(name), column)}`,
  ]);
  return Object.fromEntries(slots);
}

type Values = Record<string, unknown>;

/** The statement gives how many rows it changed. */
export function writer(
  _db: Db,
  query: { prepare(): { run(values: Values): { changes: number } } },
): (values: Values) => number {
  const statement = query.prepare();
  return (values) => statement.run(values).changes;
}

export interface Reader<Row> {
  get(values: Values): Row | undefined;
  all(values: Values): Row[];
}

export function reader<Row>(_db: Db, query: { prepare(): Reader<Row> }): Reader<Row> {
  return query.prepare();
}
