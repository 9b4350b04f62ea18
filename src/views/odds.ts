import { isDrawable } from "../core/chart.ts";
import type { Message } from "../core/message.ts";
import { code, dotted, lines, small } from "../core/text.ts";
import { clip } from "../core/words.ts";
import { printDice, type Reading } from "../dice/index.ts";
import type { Forecast, Prospect } from "../rules/chances.ts";
import { oddsChart } from "./charts/odds.ts";
import { dieName, FAVOR_EMOJI, percent } from "./holdings.ts";

function average(mean: number): string {
  return String(Number(mean.toFixed(3)));
}

function nameOf({ spend }: Prospect): { name: string; emoji: string } {
  if (!spend) return { name: "As it is", emoji: "🎲" };
  return "steps" in spend ? { name: `Favor ${dieName(spend.steps)}`, emoji: FAVOR_EMOJI } : spend;
}

export function oddsMessage({ dice, dc, repeat }: Reading, { odds, prospects, fumbles }: Forecast): Message {
  const range = odds.max === Infinity ? `${odds.min} and up` : `${odds.min} to ${odds.max}`;
  const spread = `Average ${average(odds.mean)}, range ${range}`;
  const rows = prospects.flatMap((each) =>
    each.chance
      ? {
          name: nameOf(each).name,
          value: each.chance.value,
          text: percent(each.chance),
          favor: each.spend !== undefined && "steps" in each.spend,
        }
      : [],
  );
  const spends = prospects.slice(1).map((each) => {
    const { name, emoji } = nameOf(each);
    const figure = each.chance ? `**${percent(each.chance)}**` : `average ${average(each.mean ?? 0)}`;
    return `${emoji} ${name}${each.mean === undefined ? " if it misses" : ""}: ${figure}`;
  });
  const alt = `A bar chart of the totals of ${clip(printDice(dice), 200)}. ${spread}. ${rows.map(({ name, text }) => `${name}: ${text}.`).join(" ")}`;
  const title = isDrawable(printDice(dice)) ? `Totals of ${clip(printDice(dice), 20)}` : "How likely each total is";
  const typed = code(printDice(dice), 500);
  return {
    private: true,
    text: lines(
      rows[0] ? `🎲 **${rows[0].text}** to meet DC ${dc} with ${typed}` : `🎲 ${typed}`,
      spread,
      ...spends,
      (repeat > 1 || dc === undefined || fumbles) &&
        small(
          dotted(
            repeat > 1 && "For each roll",
            dc === undefined ? "Add a dc to see your chances" : fumbles && "A natural 1 always fails here",
          ),
        ),
    ),
    pictures: [oddsChart(title, odds, dc, rows, alt.trim())],
  };
}
