import { Column, getTableColumns, is, Param, Placeholder, type Query, type SQL, sql, type Table } from "drizzle-orm";
import type { Db } from "./database.ts";

export const slot: (name: string) => Placeholder = sql.placeholder;

/** A placeholder for each column, named after it. Typed as SQL because `set` accepts placeholders but does not say so. */
export function slotsOf<T extends Table>(table: T): Record<keyof T["_"]["columns"], SQL> {
  const slots = Object.keys(getTableColumns(table)).map((name) => [name, slot(name)]);
  return Object.fromEntries(slots);
}

type Values = Record<string, unknown>;

function valueIn(values: Values, { name }: Placeholder): unknown {
  const value = values[name];
  // SQLite would take it for null.
  if (value === undefined) throw new TypeError(`The statement needs a value for "${name}".`);
  return value;
}

/** Drizzle's prepared statements work out on every call which parameter is what. This does it once. */
function binderOf({ params }: Query): (values: Values) => unknown[] {
  const binders = params.map((param): ((values: Values) => unknown) => {
    if (is(param, Placeholder)) return (values) => valueIn(values, param);
    if (!is(param, Param) || !is(param.value, Placeholder)) return () => param;
    const { encoder, value } = param;
    return (values) => encoder.mapToDriverValue(valueIn(values, value));
  });
  return (values) => binders.map((bind) => bind(values));
}

/** For the writes of everyday play. The statement gives how many rows it changed. */
export function writer(db: Db, query: { toSQL(): Query }): (values: Values) => number {
  const built = query.toSQL();
  const [statement, bind] = [db.$client.prepare(built.sql), binderOf(built)];
  return (values) => statement.run(...bind(values)).changes;
}

export interface Reader<Row> {
  get(values: Values): Row | undefined;
  all(values: Values): Row[];
}

/** For the reads of everyday play. The selection must be flat. */
export function reader<Row>(
  db: Db,
  query: { toSQL(): Query; _: { result: Row[]; selectedFields: object } },
): Reader<Row> {
  const built = query.toSQL();
  const [statement, bind] = [db.$client.prepare<unknown[], unknown[]>(built.sql).raw(), binderOf(built)];
  const fields = Object.entries(query._.selectedFields).map(([name, field]) => ({
    name,
    column: is(field, Column) ? field : undefined,
  }));
  const blank: Values = Object.fromEntries(fields.map(({ name }) => [name, null]));
  function rowOf(cells: unknown[]): Row {
    const row = { ...blank };
    fields.forEach(({ name, column }, index) => {
      const cell = cells[index];
      if (cell !== null) row[name] = column ? column.mapFromDriverValue(cell) : cell;
    });
    return row as Row;
  }
  return {
    get(values) {
      const cells = statement.get(...bind(values));
      return cells && rowOf(cells);
    },
    all: (values) => statement.all(...bind(values)).map(rowOf),
  };
}
