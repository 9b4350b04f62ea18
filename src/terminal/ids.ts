import { createHash } from "node:crypto";
import { comparable } from "../core/words.ts";

export const LOCAL_SERVER: string = "local";

const DISCORD_EPOCH = 1_420_070_400_000;
let latest = 0n;

/** Eighteen digits that depend only on the name, so that Sam is the same Sam next week. */
export function idOf(kind: "user" | "role" | "place", name: string): string {
  const hash = createHash("sha256")
    .update(`${kind}:${comparable(name)}`)
    .digest();
  return String(10n ** 17n + (hash.readBigUInt64BE() % (9n * 10n ** 17n)));
}

/** Shaped like a snowflake. The process id keeps two terminals on one database apart. */
export function nextId(): string {
  const now = (BigInt(Date.now() - DISCORD_EPOCH) << 22n) + (BigInt(process.pid % 1024) << 12n);
  latest = now > latest ? now : latest + 1n;
  return String(latest);
}
