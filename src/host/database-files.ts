// SQLite goes on writing to a file that was deleted or replaced, and those writes are gone at the next start.
// This module tells whether the files at the database's path are still the ones that the bot opened.

import { closeSync, openSync, readSync, statSync } from "node:fs";

/** "replaced" is another file at the same path, as `mv` leaves. "overwritten" is new contents, as `cp` leaves. */
export type Loss = "deleted" | "replaced" | "overwritten" | "log deleted";

/** Fields of the file's header, as in https://sqlite.org/fileformat.html#the_database_header */
interface Header {
  /** 2 in WAL mode, and 1 in a backup. */
  writeVersion: number;
  changes: number;
  pages: number;
}

export class DatabaseFiles {
  readonly #path: string;
  readonly #identities: Map<string, string | undefined>;
  readonly #descriptor: number;
  #header: Header;

  /** The database must be open, and have been read from, so that its log exists. */
  constructor(path: string) {
    this.#path = path;
    this.#identities = new Map(["", "-wal", "-shm"].map((suffix) => [suffix, identityOf(path + suffix)]));
    this.#descriptor = openSync(path, "r");
    this.#header = this.#readHeader();
  }

  /** Whether the file with this suffix, such as "-wal", is the one that was there at first. */
  isOriginal(suffix: string): boolean {
    return identityOf(this.#path + suffix) === this.#identities.get(suffix);
  }

  findLoss(): Loss | undefined {
    if (!this.isOriginal("")) return identityOf(this.#path) ? "replaced" : "deleted";
    const [before, now] = [this.#header, this.#readHeader()];
    // SQLite never lowers the count of changes, and raises it when VACUUM makes the file smaller.
    const wentBack = now.changes < before.changes || (now.changes === before.changes && now.pages < before.pages);
    if (wentBack || now.writeVersion !== before.writeVersion) return "overwritten";
    this.#header = now;
    return this.isOriginal("-wal") && this.isOriginal("-shm") ? undefined : "log deleted";
  }

  /** Call this only after the database is closed: closing any descriptor of a file drops the process's locks on it. */
  close(): void {
    closeSync(this.#descriptor);
  }

  #readHeader(): Header {
    const bytes = Buffer.alloc(32);
    readSync(this.#descriptor, bytes, { position: 0 });
    return { writeVersion: bytes.readUInt8(18), changes: bytes.readUInt32BE(24), pages: bytes.readUInt32BE(28) };
  }
}

function identityOf(path: string): string | undefined {
  const file = statSync(path, { bigint: true, throwIfNoEntry: false });
  return file && `${file.dev} ${file.ino}`;
}
