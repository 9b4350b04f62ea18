/** Looks into JSON of any shape without trusting it. A path is keys joined by dots: `at(actor, "system.skills")`. */
import { Unreadable } from "./unreadable.ts";

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export function at(json: unknown, path: string): unknown {
  let value = json;
  for (const key of path.split(".")) value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

export function textAt(json: unknown, path: string): string {
  const value = at(json, path);
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}

/** The values of an array, or of an object that is keyed by ids. */
export function listAt(json: unknown, path: string): unknown[] {
  const value = at(json, path);
  return isObject(value) ? Object.values(value) : [];
}

/** Without `fallback`, a missing number is unreadable. Anything else in a number's place always is. */
export function numberAt(json: unknown, path: string, fallback?: number): number {
  const value = at(json, path);
  if (value === undefined || value === null || value === "") {
    if (fallback === undefined) throw new Unreadable("not in the file");
    return fallback;
  }
  if (isObject(value) || !Number.isFinite(Number(value))) throw new Unreadable("not a number in the file");
  return Number(value);
}
