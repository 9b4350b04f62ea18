// Finds what a typed name means in a list, so that "fate" picks Fate points. Characters are found in naming.ts.
import { comparable } from "./words.ts";

/** Only the letters and digits of a name, for matching it as people type it. */
export function squash(text: string): string {
  const letters = comparable(text)
    .replace("favour", "favor")
    .replace(/[^\p{L}\p{N}]/gu, "");
  return letters || comparable(text);
}

/** Those with exactly that name, or else those with a name that starts that way. */
export function allNamed<T>(among: readonly T[], text: string, namesOf: (item: T) => string[]): T[] {
  const wanted = squash(text);
  const where = (test: (name: string) => boolean) => among.filter((item) => namesOf(item).map(squash).some(test));
  // Punctuation tells "Invoke +2" from "Invoke -2".
  const asTyped = among.filter((item) => namesOf(item).some((name) => comparable(name) === comparable(text)));
  const exact = asTyped.length > 0 ? asTyped : where((name) => name === wanted);
  return exact.length > 0 || wanted.length < 3 ? exact : where((name) => name.startsWith(wanted));
}

/** By id, by name, or by the start of either when only one begins that way. */
export function pickByName<T extends { id: string; name: string }>(among: readonly T[], text: string): T | undefined {
  const [found, another] = allNamed(among, text, ({ id, name }) => [id, name]);
  return another ? undefined : found;
}
