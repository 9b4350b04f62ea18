import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, parse, resolve } from "node:path";
import type { Upload } from "../bot/request.ts";
import { InputError } from "./input-error.ts";

export function uploadFrom(typed: string): Upload {
  const path = resolve(typed);
  const stats = existsSync(path) ? statSync(path) : undefined;
  if (!stats?.isFile()) throw new InputError(`There is no file at ${path}. Give the path of one.`);
  const { size } = stats;
  return { name: basename(path), size, read: async (limit) => (size > limit ? undefined : readFile(path)) };
}

/** The paths that could complete a half-typed one: `data/fi` gives everything in `data/`. */
export function pathsFrom(typed: string): string[] {
  const folder = typed.replace(/[^/\\]*$/, "");
  try {
    return readdirSync(resolve(folder), { withFileTypes: true }).map(
      (entry) => `${folder}${entry.name}${entry.isDirectory() ? "/" : ""}`,
    );
  } catch {
    // A folder that is missing or closed has nothing to offer.
    return [];
  }
}

/** Returns the path. It never overwrites a file, which may be the only export of a deleted campaign. */
export function saveFile(folder: string, fileName: string, data: Uint8Array): string {
  mkdirSync(folder, { recursive: true });
  const { name, ext } = parse(fileName);
  let path = join(folder, name + ext);
  for (let copy = 2; existsSync(path); copy++) path = join(folder, `${name}-${copy}${ext}`);
  writeFileSync(path, data, { flag: "wx" });
  return path;
}
