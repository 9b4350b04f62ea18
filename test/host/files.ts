import { readFileSync, writeFileSync } from "node:fs";
import type { Store } from "../../src/store/store.ts";

/** Damages the last two pages of a closed database, as a failing disk might. */
export function scribble(path: string) {
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.fill(0xff, bytes.length - 8192));
}

/** Adds the tables that Litestream keeps in a database that it replicates. */
export function addLitestreamTables({ db }: Store) {
  db.$client.exec(`
    create table _litestream_seq (id integer primary key, seq integer);
    create table _litestream_lock (id integer);
    insert into _litestream_seq values (1, 7);`);
}
