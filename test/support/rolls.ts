import { type Answer, gameOf } from "./game.ts";

/** The total of each part of a roll. */
export const totalsOf = ({ messages }: Answer) =>
  [...(messages[0]?.text ?? "").matchAll(/\*\*(-?\d+)\*\*/g)].map(([, total]) => Number(total));

/** An open session in which Wren holds this die. */
export async function withFavor(die: string, points?: string) {
  const game = await gameOf({ favor: true, ...(points && { points }) });
  await game.gm.run("session start");
  await game.gm.run("favor set", { player: game.wren, die });
  return game;
}
