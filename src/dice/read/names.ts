/** What a character's sheet holds. */
export interface Names {
  rolls: readonly { name: string; dice: string }[];
  numbers: readonly { name: string; value: number }[];
}

export function findRoll(names: Names, name: string): { name: string; dice: string } | undefined {
  const key = name.trim().toLowerCase();
  const started = names.rolls.filter((roll) => roll.name.toLowerCase().startsWith(key));
  return started.find((roll) => roll.name.toLowerCase() === key) ?? (started.length === 1 ? started[0] : undefined);
}
