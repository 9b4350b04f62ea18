// The last stage of reading applies a draft's settings to its dice, and checks the limits of the whole command.
import { criticalDice } from "../critical.ts";
import { edgeOf, isD20Roll, withD20, withEdge } from "../d20.ts";
import { DICE_LIMITS, DiceError } from "../errors.ts";
import { printReading } from "../print.ts";
import { type Dice, poolsOf, type Reading, rollsOf, type TypedRoll } from "../tree.ts";
import { draftOf, splitRolls } from "./command.ts";
import type { Command, Draft } from "./draft.ts";
import { rangeOf, TOO_LONG, TOO_MANY_DICE } from "./limits.ts";
import { faultIn } from "./modifiers.ts";

/** The roll that a draft says, then any others that its saved roll holds. */
export function finish(draft: Draft, typed: Dice): TypedRoll[] {
  const { settings } = draft;
  const [saved, ...others] = settings.saved?.rolls ?? [];
  const target = settings.dc === undefined && saved ? saved : settings;
  const { dice, cancelled } = withD20Settings(draft, typed);
  const roll: TypedRoll = {
    dice,
    repeat: settings.repeat ?? saved?.repeat ?? 1,
    label: labelOf(draft),
    dc: target.dc,
    favor: Boolean(settings.favor || saved?.favor),
    cancelled,
    against: target.against,
    critRange: settings.critRange ?? saved?.critRange,
    critical: settings.crit === "included" || saved?.critical || undefined,
  };
  const rolls = [roll, ...others.map((other) => ({ ...other, repeat: settings.repeat ?? other.repeat }))];
  return rolls.map((each) =>
    settings.crit === "double" && !each.critical && !isD20Roll(each.dice)
      ? { ...each, dice: criticalDice(each.dice, draft.command.game), critical: true }
      : each,
  );
}

function labelOf({ settings, command }: Draft): string | undefined {
  const { saved, before, after, comment } = settings;
  const label = [saved && labelOfSaved(saved.name, saved.rolls[0]?.label, command), before, after, comment]
    .filter(Boolean)
    .join(" ");
  // Printed, a label must not read as the start of another roll.
  const splits = label.includes(";") && splitRolls(draftOf({ ...command, text: `d20 # ${label}` })).length > 1;
  return (splits ? label.replaceAll(";", ",") : label).replace(/[; ]+$/, "") || undefined;
}

/** A label that only says "attack" would not tell a longbow from a dagger, so the name goes before it. */
function labelOfSaved(name: string, label: string | undefined, command: Command): string {
  if (label === undefined) return name;
  const isBare =
    draftOf({ ...command, text: label }).is(0, "<attack> $|for") && !label.toLowerCase().includes(name.toLowerCase());
  return isBare ? `${name} ${label}` : label;
}

function withD20Settings(draft: Draft, typed: Dice): Pick<TypedRoll, "dice" | "cancelled"> {
  const { advantage, disadvantage, tripleAdvantage, halflingLuck, critRange, saved } = draft.settings;
  const wasCancelled = saved?.rolls[0]?.cancelled === true;
  if (!advantage && !disadvantage && !halflingLuck && critRange === undefined)
    return { dice: typed, cancelled: wasCancelled };
  const had = edgeOf(typed);
  const up = advantage || had === "advantage" || wasCancelled;
  const down = disadvantage || had === "disadvantage" || wasCancelled;
  const cancelled = up && down;
  let dice =
    advantage || disadvantage ? withEdge(typed, cancelled ? undefined : up ? "advantage" : "disadvantage") : typed;
  if (tripleAdvantage && !cancelled) dice = withD20(dice, { count: 3, keep: [["kh", 1]] });

  const { text } = draft.command;
  // An exploding d20 that no longer keeps one die is not a d20 roll.
  if (!isD20Roll(typed) || !isD20Roll(dice)) {
    const message =
      advantage || disadvantage
        ? "Advantage and disadvantage need a roll with one d20. For other dice, keep some, as in 2d8kh1."
        : "Halfling luck and a critical range need a roll with one d20.";
    throw new DiceError("broken", message, text, Math.max(0, text.toLowerCase().search(/adv|dis|halfling|crit/)));
  }
  return { dice: halflingLuck ? withHalflingLuck(dice, text) : dice, cancelled };
}

function withHalflingLuck(dice: Dice, text: string): Dice {
  const d20 = poolsOf(dice).find(({ sides }) => sides === 20);
  const luck = { once: [1, 1] as [number, number], oneReroll: true as const };
  if (d20 && !d20.until && !d20.explode && !d20.unique && (d20.once?.[1] ?? 1) === 1 && !faultIn({ ...d20, ...luck }))
    return withD20(dice, luck);
  throw new DiceError(
    "broken",
    "That d20 rerolls or explodes already, so halfling luck can't go on it. Keep one of them.",
    text,
    0,
  );
}

export function checkLimits(reading: Reading, text: string): Reading {
  const rolls = rollsOf(reading);
  let draws = 0;
  for (const { dice, repeat, dc = 0 } of rolls) {
    draws += rangeOf(dice, text).draws * repeat;
    if (Math.abs(dc) > DICE_LIMITS.total)
      throw new DiceError("limit", "No total reaches that target. Try a smaller one.", text);
  }
  if (draws > DICE_LIMITS.dice) throw new DiceError("limit", TOO_MANY_DICE, text);
  // Saved rolls and the buttons of a question hold a roll written out in full, which has to read back.
  const unlabelled = rolls.map((roll) => ({ ...roll, label: undefined }));
  const written = printReading({ ...reading, ...unlabelled[0], others: unlabelled.slice(1) });
  if (written.length > DICE_LIMITS.characters) throw new DiceError("limit", TOO_LONG, text);
  return reading;
}
