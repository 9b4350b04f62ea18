// Statements that are prepared once, for the queries of everyday play:
//   const get = reader(db.select().from(rolls).where(eq(rolls.id, slot("id"))));
//   get.get({ id });
import { type Column, getTableColumns, type Placeholder, type SQL, sql, type Table } from "drizzle-orm";

export const slot: (name: string) => Placeholder = sql.placeholder;

/**
 * A placeholder for `.limit()`. SQLite compiles a statement anew on every run when its LIMIT is a bare parameter,
 * which takes several times as long as the query. Typed as a placeholder because `limit` accepts SQL but does not say so.
 */
export function limitSlot(name: string): Placeholder {
  return sql`${slot(name)} + 0` as unknown as Placeholder;
}

function isStoredAsItIs({ dataType }: Column): boolean {
  return dataType === "string" || dataType === "number";
}

/** A placeholder for each column, named after it, whose value is encoded as that column's are. */
export function slotsOf<T extends Table>(table: T): Record<keyof T["_"]["columns"], SQL> {
  const slots = Object.entries(getTableColumns(table)).map(([name, column]) => [
    name,
    // Drizzle fills a bare placeholder much faster than one with an encoder.
    sql`${isStoredAsItIs(column) ? slot(name) : sql.param(slot(name), column)}`,
  ]);
  return Object.fromEntries(slots);
}

type Values = Record<string, unknown>;

/** The statement gives how many rows it changed. */
export function writer(query: { prepare(): { run(values: Values): { changes: number } } }): (values: Values) => number {
  const statement = query.prepare();
  return (values) => statement.run(values).changes;
}

export interface Reader<Row> {
  get(values: Values): Row | undefined;
  all(values: Values): Row[];
}

export function reader<Row>(query: { prepare(): Reader<Row> }): Reader<Row> {
  return query.prepare();
}

/**
 * For the queries that nearly every interaction runs, since Drizzle works out each cell's decoder anew for every row.
 * The query selects all of the table's columns, and then the `extras`, which are given as SQLite gives them.
 */
export function tableReader<Row>(
  table: Table,
  query: { prepare(): Reader<Row> & { values(values: Values): unknown } },
  ...extras: (keyof Row & string)[]
): Reader<Row> {
  const statement = query.prepare();
  const columns = Object.entries(getTableColumns(table));
  const names = [...columns.map(([name]) => name), ...extras];
  const decoders = columns.map(([, column]) => (isStoredAsItIs(column) ? undefined : column));
  const blank = Object.fromEntries(names.map((name) => [name, null]));
  const rowOf = (cells: unknown[]): Row => {
    const row: Values = { ...blank };
    for (let index = 0; index < cells.length; index++) {
      const [cell, decoder] = [cells[index], decoders[index]];
      row[names[index] as string] = decoder && cell !== null ? decoder.mapFromDriverValue(cell) : cell;
    }
    return row as Row;
  };
  const all = (values: Values) => (statement.values(values) as unknown[][]).map(rowOf);
  return { all, get: (values) => all(values)[0] };
}
