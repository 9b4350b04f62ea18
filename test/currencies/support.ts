import { expect } from "vitest";
import { type Game, gameOf, type Player } from "../support/game.ts";

export type Given = NonNullable<Parameters<Player["run"]>[1]>;

/** Runs a GM's command that the test relies on. */
export async function define(game: Game, command: "add" | "spend", given: Given) {
  const answer = await game.gm.run(`currency ${command}`, given);
  expect(answer.result.outcome, answer.text).toBe("done");
  return answer;
}

/** An open session in which Wren and Bren play these currencies, and nothing else unless `rules` says so. */
export async function playing(currencies: (string | Given)[], rules: Parameters<typeof gameOf>[0] = { favor: false }) {
  const game = await gameOf(rules);
  for (const each of currencies) await define(game, "add", typeof each === "string" ? { name: each } : each);
  await game.gm.run("session start");
  return game;
}

export async function nextSession(game: Game) {
  await game.gm.confirm("session end");
  await game.gm.run("session start");
}
