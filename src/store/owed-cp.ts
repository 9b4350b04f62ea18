// Conditions that find the ledger's entries about points that were converted while no level gap was known.
import { type SQL, sql } from "drizzle-orm";

// A search of the text is several times quicker than parsing it. Users' text cannot match, as its quotes are escaped.
export const paysOwedCp: SQL = sql`(instr(deed, '"kind":"cp"') and not instr(deed, '"amount":'))`;
/** The schema has an index on this, which SQLite uses only for a query with the very same condition. */
export const aboutOwedCp: SQL = sql`(instr(deed, '"cp":null') or ${paysOwedCp})`;
