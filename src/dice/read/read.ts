import { edgeOf, isD20Roll, withEdge } from "../d20.ts";
import { DICE_LIMITS, DiceError, type Suggestion } from "../errors.ts";
import { printReading } from "../print.ts";
import { type Dice, type Game, type Reading, replacePool } from "../tree.ts";
import { readClosing } from "./closing.ts";
import { Doubt, Draft, type Marks, type Option } from "./draft.ts";
import { readSum } from "./expression.ts";
import { checkLimits, TOO_LONG } from "./limits.ts";
import { liftMarks } from "./marks.ts";
import { findRoll, type Names } from "./names.ts";
import { isBareNotation, normalise } from "./normalise.ts";
import { readOpening } from "./opening.ts";

const MOST_READINGS = 4;
const LONGEST_MEANING = 40;
/** Bounds the work of following doubts within doubts, so that reading stays linear. */
const MOST_ATTEMPTS = 32;

/** Reads a roll as it was typed, or throws a `DiceError` that says why not. */
export function readRoll(typed: string, options: ReadOptions = {}): Reading {
  const saved = options.names && !isBareNotation(typed) ? findRoll(options.names(), typed) : undefined;
  if (!saved) return readText(typed);
  const reading = readText(saved.dice);
  return { ...reading, label: reading.label ?? saved.name };
}

export function textToSave(_name: string, text: string, options: ReadOptions = {}): string {
  return printReading(readRoll(text, options));
}

export interface ReadOptions {
  names?: (() => Names) | undefined;
  game?: Game | undefined;
}

function readText(typed: string): Reading {
  if (typed.length > DICE_LIMITS.characters) {
    throw new DiceError("limit", TOO_LONG, typed.slice(0, DICE_LIMITS.characters), DICE_LIMITS.characters);
  }
  const bare = isBareNotation(typed);
  const draft = bare ? new Draft(typed, {}, typed) : new Draft(normalise(typed), {});
  try {
    return bare ? finish(draft, readSum(draft)) : readDraft(draft);
  } catch (error) {
    throw error instanceof Doubt ? explain(draft, error) : error;
  }
}

function readDraft(draft: Draft): Reading {
  liftMarks(draft);
  return finish(draft, readOpening(draft));
}

function finish(draft: Draft, typed: Dice): Reading {
  readClosing(draft, typed);

  const { repeat = 1, dc, favor = false, before, after, comment } = draft.marks;
  const { dice, cancelled } = applyEdges(draft, typed);
  const label = before || after || comment ? [before, after, comment].filter(Boolean).join(" ") : undefined;
  const reading = { dice, repeat, label, dc, favor, cancelled, others: [] };
  checkLimits(draft, reading);
  return reading;
}

function applyEdges(draft: Draft, dice: Dice): Pick<Reading, "dice" | "cancelled"> {
  const { advantage, disadvantage } = draft.marks;
  if (!advantage && !disadvantage) return { dice, cancelled: false };
  if (!isD20Roll(dice)) throw withoutOneD20(draft, dice);
  const had = edgeOf(dice);
  const up = advantage || had === "advantage";
  const down = disadvantage || had === "disadvantage";
  const cancelled = up && down;
  const edged = withEdge(dice, cancelled ? undefined : up ? "advantage" : "disadvantage");
  // An exploding d20 that no longer keeps one die is not a d20 roll.
  if (!isD20Roll(edged)) throw withoutOneD20(draft, edged);
  return { dice: edged, cancelled };
}

function withoutOneD20(draft: Draft, dice: Dice): Doubt | DiceError {
  const position = Math.max(0, draft.original.toLowerCase().search(/adv|dis/));
  const [pool, another] = draft.pools.filter(({ sides }) => sides === 20);
  const at = draft.plain.search(/(?<!\d)\d+d20/);
  if (!pool || another || at < 0 || !isD20Roll(replacePool(dice, pool, { ...pool, count: 1 }))) {
    const message = "Advantage and disadvantage need a roll with one d20. For other dice, keep some, as in 2d8kh1.";
    return draft.broken(message, position);
  }
  const d = draft.plain.indexOf("d", at);
  return new Doubt("That has several d20s as well as advantage or disadvantage. Which did you mean?", position, [
    draft.option("One roll, keeping one d20", at, d, ""),
    { meaning: `${pool.count} separate rolls`, text: `${pool.count}#${draft.spliced(at, d, "")}` },
  ]);
}

/** Follows each option to the roll that it leads to, and offers those that can be rolled. */
function explain(draft: Draft, doubt: Doubt): DiceError {
  const readings: Suggestion[] = [];
  let refusal: DiceError | undefined;
  let attempts = 0;

  const follow = (option: Option, inherited: Marks, meanings: string[]): void => {
    if (attempts++ >= MOST_ATTEMPTS || readings.length === MOST_READINGS) return;
    const next = new Draft(option.text, { ...inherited, ...option.marks });
    try {
      const text = printReading(readDraft(next));
      const all = meanings.join("; ");
      const meaning = all.length <= LONGEST_MEANING ? all : `${all.slice(0, LONGEST_MEANING - 1)}…`;
      if (!readings.some((reading) => reading.text === text)) readings.push({ text, meaning });
    } catch (error) {
      if (error instanceof DiceError) refusal ??= error;
      else if (!(error instanceof Doubt)) throw error;
      else {
        // Someone who means one thing by `r1` means it every time.
        const same = error.options.find(({ meaning }) => meanings.includes(meaning));
        if (same) follow(same, next.marks, meanings);
        else for (const each of error.options) follow(each, next.marks, [...meanings, each.meaning]);
      }
    }
  };
  for (const option of doubt.options) follow(option, draft.marks, [option.meaning]);

  if (readings.length > 0) return new DiceError("ambiguous", doubt.message, draft.original, doubt.position, readings);
  const message = refusal?.message ?? "Too much of that can be read in several ways. Try it in smaller pieces.";
  return new DiceError(refusal?.kind ?? "broken", message, draft.original, doubt.position);
}
