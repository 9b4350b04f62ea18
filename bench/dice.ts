// Reads, rolls and formats everyday expressions beside rpg-dice-roller, in alternating rounds so that both meet the
// same machine load. Neither side caches parsed text; ours draws from node:crypto, the peer from its default Math.random.
import { cpus } from "node:os";
import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import { formatRolled, readRoll, rollDice, secureRandom } from "../src/dice/index.ts";

const SUMS = ["1d20+5", "2d6+3", "2d20kh1+7", "4d6kh3", "8d6", "1d8+2d6+4", "(1d8+4)*2", "3d6!"];
const POOLS_AND_GROUPS = ["7d10>=7f<=2", "{1d8!,1d6!}kh1"];
// With --sums, it leaves out the pools and groups.
const EXPRESSIONS = process.argv.includes("--sums") ? SUMS : [...SUMS, ...POOLS_AND_GROUPS];
const ROUNDS = 61;
const ROUND_MS = 50;
const FORMAT = { room: 1800, escape: (text: string): string => text };

type Roller = (text: string) => string;

function ours(text: string): string {
  const { dice } = readRoll(text);
  const [rolled] = rollDice(dice, secureRandom);
  return rolled ? `${formatRolled(dice, rolled, FORMAT)} = ${rolled.total}` : "";
}

function peer(text: string): string {
  return new DiceRoll(text).output;
}

function rollsPerSecond(roll: Roller): number {
  const start = performance.now();
  let rolls = 0;
  while (performance.now() - start < ROUND_MS) {
    for (const text of EXPRESSIONS) {
      // Reading the text makes the engine finish building it.
      if (!roll(text).includes(" = ")) throw new Error(`No total for ${text}`);
    }
    rolls += EXPRESSIONS.length;
  }
  return (rolls * 1000) / (performance.now() - start);
}

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;
}

function round(): { ours: number; peer: number } {
  return { ours: rollsPerSecond(ours), peer: rollsPerSecond(peer) };
}

// The first rounds only warm up the compiler.
for (let warmUp = 0; warmUp < 20; warmUp++) round();
const rounds = Array.from({ length: ROUNDS }, round);
const ratios = rounds.map((each) => each.ours / each.peer);
const ratio = (share: number): string => `${quantile(ratios, share).toFixed(1)}x`;
const rates = (side: "ours" | "peer"): number[] => rounds.map((each) => each[side]);
const rate = (side: "ours" | "peer"): string => Math.round(quantile(rates(side), 0.5)).toLocaleString("en-US");

console.log(`Node ${process.version} on ${cpus()[0]?.model}; median of ${ROUNDS} rounds`);
console.log(`Expressions:     ${EXPRESSIONS.join("  ")}`);
console.log(`favor-bot:       ${rate("ours")} rolls/s`);
console.log(`rpg-dice-roller: ${rate("peer")} rolls/s`);
console.log(`Ratio:           ${ratio(0.5)} (the middle half of the rounds: ${ratio(0.25)} to ${ratio(0.75)})`);
