import type { CompleterResult } from "node:readline";
import type { Options } from "../bot/request.ts";
import type { Person } from "../core/people.ts";
import { pathsFrom } from "./files.ts";
import { readLine, VERBS } from "./line.ts";
import { harmless } from "./markdown.ts";
import { findCommand, type Parts, readOptions, split, type Typed } from "./parse.ts";
import type { Sitting } from "./sitting.ts";
import { Unclear } from "./unclear.ts";

/** For readline: what could come next, and the end of the line that it would replace. */
export function complete(sitting: Sitting, text: string): CompleterResult {
  const { bot, roster, places, controls, place } = sitting;
  const { speaker: named, body, verb, object } = readLine(text, bot.commands);
  const speaker = orElse(sitting.speaker, () => (named ? roster.find(named) : sitting.speaker));
  const people = roster.people().map(({ name }) => name);
  if (!/\s/.test(body) || !verb) {
    const typed = findCommand(bot.commands, body);
    if (typed?.rest) return completeOptions(sitting, typed, speaker);
    const commands = bot.commands.map(({ name }) => `/${name.toLowerCase()} `);
    const speakers = named ? [] : people.map((name) => `${name}: `);
    return starting(body, [...commands, ...VERBS.map((word) => `${word} `), ...speakers]);
  }
  if (verb === "as") return starting(object.replace(/^@/, ""), people);
  if (verb === "in") return starting(object, places.channels());
  if (verb === "role") return starting(object, roleNames(sitting));
  if (verb === "press" || verb === "pick")
    return starting(object.replace(/.*,\s*/, ""), controls.labels(speaker, place));
  return [[], object];
}

function completeOptions(sitting: Sitting, typed: Typed, speaker: Person): CompleterResult {
  const { command } = typed;
  const { loose, named } = split(typed);
  const read = (parts: Parts) => orElse<Options>({}, () => readOptions(command, parts, sitting.roster));
  const unnamed = Object.keys(command.options).filter((name) => !named.some((part) => part.name === name));
  const last = named.at(-1);
  const tail = (last?.text ?? loose).trimStart();
  const word = tail.replace(/.*\s/, "");

  const focused = last?.name ?? unnamed[0];
  if (focused !== undefined) {
    const options = last ? read({ loose, named: named.slice(0, -1) }) : {};
    const start = tail.replace(/^@/, "");
    const [values] = starting(start, valuesOf(sitting, typed, speaker, { options, focused, typed: start }));
    if (values.length > 0) return [values, start];
  }
  if (last && word === tail) return [[], word];
  const filled = read({ loose: last ? loose : loose.slice(0, loose.length - word.length), named: [] });
  const names = unnamed.filter((name) => !(name in filled)).map((name) => `${name}:`);
  return starting(word, names);
}

function valuesOf(
  sitting: Sitting,
  { command }: Typed,
  speaker: Person,
  typing: { options: Options; focused: string; typed: string },
): string[] {
  const option = command.options[typing.focused];
  const people = sitting.roster.people().map(({ name }) => name);
  if (option?.choices) return option.choices.map(({ value }) => value);
  if (option?.type === "boolean") return ["yes", "no"];
  if (option?.type === "upload") return pathsFrom(typing.typed);
  if (option?.type === "user" || option?.type === "post") return people;
  if (option?.type === "mention") return [...people, ...roleNames(sitting).map((name) => `&${name}`)];
  if (!option?.suggest) return [];
  const suggestions = sitting.bot.suggest({ ...sitting.origin(speaker), name: command.name, ...typing });
  // The bot offers back what was typed, which would hide every longer suggestion, and the next option's name.
  return suggestions.map(({ value }) => String(value)).filter((value) => !typing.typed.startsWith(value));
}

function roleNames({ roster }: Sitting): string[] {
  return roster.roles().map(({ name }) => name);
}

function starting(typed: string, candidates: string[]): CompleterResult {
  return [
    [...new Set(candidates.map(harmless))].filter((each) => each.toLowerCase().startsWith(typed.toLowerCase())),
    typed,
  ];
}

/** A line that is still being typed need not make sense yet. */
function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unclear) return fallback;
    throw error;
  }
}
