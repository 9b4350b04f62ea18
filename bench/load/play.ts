import { randomInt } from "node:crypto";
import { MessageFlags } from "discord.js";
import type { Exchange } from "../../test/discord/stand-in/messages.ts";
import type { Table, World } from "./world.ts";

export const IN_FLIGHT: number = 64;

export interface Step {
  name: string;
  send(table: Table, seat: number): Exchange;
  /** What a private answer must say. Any other private answer is a refusal. */
  private?: RegExp;
}

export const AWARD: Step = {
  name: "/favor award",
  send: ({ server, players }, seat) => server.gm.run("favor award", { player: players[seat], reason: "for the plan" }),
};
export const ROLL: Step = { name: "/roll", send: ({ players }, seat) => players[seat].run("roll", { dice: "d20+5" }) };
const SPEND: Step = { name: "/favor spend", send: ({ players }, seat) => players[seat].run("favor spend") };

/** Leaves each table's dice as it found them, so that it can be played any number of times. */
export const EVERYDAY: Step[] = [
  { ...AWARD, send: (table, seat) => AWARD.send(table, (seat + 1) % 4) },
  {
    name: "/favor pass",
    send: ({ players }, seat) => players[(seat + 1) % 4].run("favor pass", { to: players[seat] }),
  },
  { name: "/roll autocomplete", send: ({ players }, seat) => players[seat].type("roll", { dice: "d2" }, "dice") },
  ROLL,
  SPEND,
  { name: "/party show", send: ({ players }, seat) => players[seat].run("party show"), private: /Wren/ },
  { name: "/history", send: ({ server }) => server.gm.run("history"), private: /for the plan/ },
];

/** Gives the milliseconds from the gateway event to the first answer. A refusal is cheap, so it ends the run. */
export async function take({ driver }: World, step: Step, table: Table, seat: number): Promise<number> {
  const start = performance.now();
  const { data } = await driver.answerTo(step.send(table, seat));
  const isPrivate = (data.flags ?? 0) & MessageFlags.Ephemeral;
  if (isPrivate && !step.private?.test(data.content ?? "")) throw new Error(`${step.name} gave: ${data.content}`);
  return performance.now() - start;
}

/** Awards, rolls and spends in equal parts, at random tables. Gives how many were played, at least `wanted`. */
export async function flood(world: World, wanted: number): Promise<number> {
  let played = 0;
  async function lane(index: number): Promise<void> {
    // Lanes share no table, so that none spends another's die.
    const own = world.tables.filter((_, at) => at % IN_FLIGHT === index);
    while (played < wanted) {
      const [table, seat] = [own[randomInt(own.length)], randomInt(4)];
      played += 3;
      for (const step of [AWARD, ROLL, SPEND]) await take(world, step, table, seat);
    }
  }
  await Promise.all(Array.from({ length: IN_FLIGHT }, (_, index) => lane(index)));
  return played;
}
