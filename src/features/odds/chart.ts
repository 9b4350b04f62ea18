import { box, INK, label, MARGIN, stroke, svgOf, WIDTH } from "../../core/chart.ts";
import { targetText } from "../../core/holdings.ts";
import type { Picture } from "../../core/message.ts";
import type { Odds, TypedRoll } from "../../dice/index.ts";

const MOST_BARS = 60;
const FLOOR = 170;
const PLOT = 100;
const ROW = 24;
const SPAN = WIDTH - 2 * MARGIN;

/** A total this unlikely would only stretch the axis. */
const TOO_RARE = 1e-4;

export interface ChanceRow {
  name: string;
  value: number;
  text: string;
  favor: boolean;
}

interface Bars {
  first: number;
  /** How many totals each bar stands for. */
  step: number;
  chances: number[];
}

function barsOf({ outcomes }: Odds, dc: number | undefined): Bars {
  const peak = outcomes.reduce((most, { chance }) => Math.max(most, chance), 0);
  const shown = outcomes.filter(({ chance }) => chance >= peak * TOO_RARE);
  const [low, high] = [shown[0]?.total ?? 0, shown.at(-1)?.total ?? 0];
  const step = Math.ceil((high - low + 1) / MOST_BARS);
  // No bar may straddle the dc.
  const first = dc === undefined ? low : dc + step * Math.floor((low - dc) / step);
  const chances = Array<number>(Math.floor((high - first) / step) + 1).fill(0);
  for (const { total, chance } of shown) {
    const bar = Math.floor((total - first) / step);
    chances[bar] = (chances[bar] ?? 0) + chance;
  }
  return { first, step, chances };
}

function distribution(odds: Odds, roll: TypedRoll): string[] {
  const isUnder = roll.against === "under";
  // The line is drawn before the lowest total that is too high, or that is high enough.
  const dc = roll.dc === undefined ? undefined : roll.dc + Number(isUnder);
  const { first, step, chances } = barsOf(odds, dc);
  const width = SPAN / chances.length;
  const peak = Math.max(...chances);
  const quiet = { size: 12, fill: INK.quiet };
  const shapes = chances.map((chance, i) => {
    const height = (PLOT * chance) / peak;
    const short = dc !== undefined && first + i * step < dc !== isUnder;
    return box(MARGIN + i * width + width * 0.08, FLOOR - height, width * 0.84, height, short ? INK.rule : INK.blue);
  });
  const last = Math.min(first + chances.length * step - 1, odds.max);
  shapes.push(
    stroke(`M${MARGIN} ${FLOOR}h${SPAN}`, INK.quiet, 1),
    label(MARGIN, FLOOR + 16, String(Math.max(first, odds.min)), quiet),
    label(MARGIN + SPAN, FLOOR + 16, last > first ? String(last) : "", { ...quiet, anchor: "end" }),
    label(
      MARGIN,
      44,
      `Tallest bar: ${Number((100 * peak).toPrecision(3))}%${step > 1 ? `, for ${step} totals` : ""}`,
      quiet,
    ),
  );
  if (dc === undefined) return shapes;
  const x = MARGIN + width * Math.max(0, Math.min(chances.length, (dc - first) / step));
  const onLeft = x > WIDTH / 2;
  return [
    ...shapes,
    stroke(`M${x} ${FLOOR - PLOT - 18}V${FLOOR + 3}`, INK.text, 1.5, true),
    label(x + (onLeft ? -5 : 5), FLOOR - PLOT - 7, isUnder ? `← ${targetText(roll)}` : `${targetText(roll)} →`, {
      size: 12,
      bold: true,
      anchor: onLeft ? "end" : "start",
    }),
  ];
}

export function oddsChart(title: string, odds: Odds, roll: TypedRoll, rows: ChanceRow[], alt: string): Picture {
  const top = FLOOR + 52;
  const shapes = [label(MARGIN, 26, title, { size: 16, bold: true }), ...distribution(odds, roll)];
  if (rows.length > 0) shapes.push(label(MARGIN, top, `Chance to make ${targetText(roll)}`, { size: 16, bold: true }));
  for (const [i, { name, value, text, favor }] of rows.entries()) {
    const y = top + 12 + ROW * i;
    shapes.push(
      label(MARGIN, y + 13, name),
      box(110, y + 1, 170, 15, INK.rule),
      box(110, y + 1, 170 * value, 15, favor ? INK.gold : INK.blue),
      label(WIDTH - MARGIN, y + 13, text, { anchor: "end" }),
    );
  }
  const height = rows.length > 0 ? top + 22 + ROW * rows.length : FLOOR + 30;
  return { name: "odds.png", alt, svg: svgOf(height, shapes) };
}
