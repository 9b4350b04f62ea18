import { refusal } from "../core/refusal.ts";
import { lengthOf, tidy } from "../core/words.ts";
import type { Declaration, OptionDeclaration } from "./declaration.ts";
import type { Options } from "./request.ts";

/** Holds every option to its declaration, since the terminal has no client to do it and Discord's can be out of date. */
export function checkOptions({ options }: Declaration, given: Options): Options {
  const checked: Options = {};
  for (const [name, option] of Object.entries(options)) {
    const raw = given[name];
    const value = typeof raw === "string" ? tidy(raw) || undefined : raw;
    if (value === undefined && option.required)
      throw refusal`That needs something in “${name}”. Fill it in and try again.`;
    if (typeof value === "string") checkText(name, option, value);
    if (typeof value === "number") checkNumber(name, option, value);
    checked[name] = value;
  }
  return checked;
}

function checkText(name: string, { choices, max = Infinity }: OptionDeclaration, text: string): void {
  if (choices && !choices.some(({ value }) => value === text)) {
    throw refusal`“${name}” can't be ${text}. Pick from: ${choices.map(({ value }) => value).join(", ")}.`;
  }
  if (text.length > max && lengthOf(text) > max) {
    throw refusal`“${name}” can be ${max} characters at most, and that's ${lengthOf(text)}. Shorten it and try again.`;
  }
}

function checkNumber(name: string, { type, min = -Infinity, max = Infinity }: OptionDeclaration, number: number): void {
  if (number >= min && number <= max && (type !== "integer" || Number.isInteger(number))) return;
  const kind = type === "integer" ? "a whole number" : "a number";
  throw refusal`“${name}” takes ${kind} from ${min} to ${max}. Try one of those.`;
}
