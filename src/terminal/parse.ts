import { type Declaration, isAppsCommand } from "../bot/declaration.ts";
import type { Options } from "../bot/request.ts";
import { InputError } from "./input-error.ts";
import type { Roster } from "./roster.ts";
import { expected, type Slot, take } from "./values.ts";

export interface Typed {
  command: Declaration;
  /** Everything after the command's name. */
  rest: string;
}

export interface Parts {
  /** The text before the first `name:`. */
  loose: string;
  named: { name: string; text: string }[];
}

/** Turns other bots' `/r` and `!roll`, and the British "favour", into the declared names. */
function asDeclared(name: string): string {
  return name
    .toLowerCase()
    .replace(/^[/!]r$|^!roll$/, "roll")
    .replace(/^\//, "")
    .replace("favour", "favor");
}

/** The command that a line begins with. The slash may be left out. */
export function findCommand(commands: readonly Declaration[], line: string): Typed | undefined {
  const words = [...line.matchAll(/\S+/g)];
  const found = commands.flatMap((command) => {
    const spoken = words.slice(0, command.name.split(" ").length);
    const name = spoken.map(([word]) => word).join(" ");
    const last = spoken.at(-1);
    if (!last || asDeclared(name) !== command.name.toLowerCase()) return [];
    return [{ command, rest: line.slice(last.index + last[0].length) }];
  });
  return found.sort((a, b) => a.rest.length - b.rest.length)[0];
}

export function noSuchCommand(commands: readonly Declaration[], line: string): InputError {
  const [word = ""] = line.replace(/^\//, "").toLowerCase().split(/\s/, 1);
  const names = commands.map(({ name }) => `/${name.toLowerCase()}`);
  const near = word === "" ? [] : names.filter((name) => name.startsWith(`/${word}`) || name.endsWith(` ${word}`));
  if (near.length > 0) return new InputError(`Did you mean ${near.join(", ")}?`);
  return new InputError("That is no command. Type /help for the game's commands, or help for this table's.");
}

function usage(command: Declaration): string {
  if (isAppsCommand(command)) return `/${command.name.toLowerCase()} NAME`;
  const options = Object.entries(command.options).map(([name, { required }]) =>
    required ? `${name}:…` : `[${name}:…]`,
  );
  return [command.name === "fill" ? "fill" : `/${command.name}`, ...options].join(" ");
}

/** Cuts at each `name:` that is one of this command's options and is not in quotes. */
export function split({ command, rest }: Typed): Parts {
  const marks = [...rest.matchAll(/(?<=[\s:@&])["“][^"”]*["”](?=\s|$)|(?<=\s)([\w-]+):/g)].filter(
    ([, name]) => name !== undefined && Object.hasOwn(command.options, name.toLowerCase()),
  );
  return {
    loose: rest.slice(0, marks[0]?.index),
    named: marks.map((mark, i) => ({
      name: mark[0].slice(0, -1).toLowerCase(),
      text: rest.slice(mark.index + mark[0].length, marks[i + 1]?.index),
    })),
  };
}

/** Where the dice begin in "Lucky Roll d20+3". */
const DICE_AHEAD = /\s\d*d\d/i;

/** Named values first; the remaining words then fill the remaining options, in their declared order. */
export function readOptions(command: Declaration, { loose, named }: Parts, roster: Roster): Options {
  const options: Options = {};
  const mistake = (what: string) => new InputError(`${what} It goes: ${usage(command)}`);
  let words = loose.trim();
  for (const [name, option] of Object.entries(command.options)) {
    const [given, again] = named.filter((part) => part.name === name);
    if (!given) continue;
    if (again) throw mistake(`${name}: is there twice. Put text that holds "${name}:" in quotes.`);
    const taken = take({ name, option, reach: "named" }, given.text.trim(), roster);
    if (!taken) throw mistake(`${name}: takes ${expected(option)}.`);
    options[name] = taken.value;
    words = `${words} ${taken.rest}`.trim();
  }

  const open = Object.entries(command.options).filter(([name]) => !(name in options));
  for (const [i, [name, option]] of open.entries()) {
    if (words === "") break;
    const later = open.slice(i + 1);
    const number = later.find(([, { type }]) => type === "integer")?.[0];
    const [digits] = /^\d+(?=\s|$)/.exec(words) ?? [];
    if (number && digits && option.type === "text" && !option.required) {
      throw new InputError(`Which is ${digits}? Write ${number}:${digits} or ${name}:${words}.`);
    }
    const reach = reachOf(option, later);
    const cut = reach === "rest" && later.some(([next]) => next === "dice") ? words.search(DICE_AHEAD) : -1;
    const [own, dice] = cut < 0 ? [words, ""] : [words.slice(0, cut), words.slice(cut)];
    const taken = take({ name, option, reach }, own, roster);
    if (taken) [options[name], words] = [taken.value, `${taken.rest}${dice}`.trim()];
    else if (option.required) throw mistake(`${name}: takes ${expected(option)}.`);
  }
  if (words !== "") throw mistake(`There is no place for "${words}".`);
  return options;
}

export function parseOptions(typed: Typed, roster: Roster): Options {
  const { command } = typed;
  const options = readOptions(command, split(typed), roster);
  const missing = Object.entries(command.options).find(([name, { required }]) => required && !(name in options));
  if (missing) {
    const [name, option] = missing;
    throw new InputError(
      `It needs ${expected(option)} for ${name} (${option.description}). It goes: ${usage(command)}`,
    );
  }
  return options;
}

/** Text takes the rest of the line unless a required option follows. A new person's name does so only as the last option. */
function reachOf({ type }: Slot["option"], later: [string, Slot["option"]][]): Slot["reach"] {
  const isText = type === "text" || type === "upload";
  return later.some(([, { required }]) => required || !isText) ? "word" : "rest";
}
