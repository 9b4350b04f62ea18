import type { Bot } from "../bot/bot.ts";
import type { Call, Options, Origin } from "../bot/request.ts";
import type { Person, Place } from "../core/people.ts";
import { comparable } from "../core/words.ts";
import type { Store } from "../store/store.ts";
import { Chat } from "./chat.ts";
import { Controls, type Shown } from "./controls.ts";
import { TABLE_HELP } from "./help.ts";
import { nextId } from "./ids.ts";
import { type Line, readLine } from "./line.ts";
import type { Pen } from "./markdown.ts";
import { findCommand, noSuchCommand, parseOptions } from "./parse.ts";
import { FIRST_CHANNEL, Places } from "./places.ts";
import { Roster } from "./roster.ts";
import { Screen } from "./screen.ts";
import { Unclear } from "./unclear.ts";

export const LONGEST_LINE: number = 2000;

export interface Setting {
  bot: Bot;
  /** The bot's own store: it knows who has played here before. */
  store: Store;
  /** Where the files and pictures in replies are saved. */
  folder: string;
}

export type Verdict = "done" | "unclear" | "quit";

/** One opening of the local table: who is speaking, in which channel, and what has been shown. */
export class Sitting {
  readonly bot: Bot;
  readonly roster: Roster;
  readonly places: Places = new Places();
  readonly controls: Controls = new Controls();
  readonly screen: Screen;
  speaker: Person;
  place: Place = this.places.find(FIRST_CHANNEL);
  readonly #chat: Chat;

  constructor({ bot, store, folder }: Setting, write: (text: string) => void, colour: boolean) {
    this.bot = bot;
    this.roster = new Roster(store);
    this.speaker = this.roster.firstSpeaker();
    this.screen = new Screen(write, { colour, nameOf: (kind, id) => this.#nameOf(kind, id) }, folder);
    this.#chat = new Chat({ bot, boards: store.boards, controls: this.controls, screen: this.screen });
  }

  prompt(): string {
    const channel = this.places.nameOf(this.place.channelId);
    return `${this.screen.paint("bold", `${this.speaker.name}${channel === FIRST_CHANNEL ? "" : ` ${channel}`}>`)} `;
  }

  origin(speaker: Person, place: Place = this.place): Origin {
    return { id: nextId(), actor: this.roster.actor(speaker), place };
  }

  async hear(text: string): Promise<Verdict> {
    try {
      if (text.length > LONGEST_LINE) throw new Unclear(`A line takes at most ${LONGEST_LINE} characters.`);
      const line = readLine(text.trim(), this.bot.commands);
      if (line.verb === "quit") return "quit";
      if (!/^\s*(#|$)/.test(text)) await this.#act(line);
      return "done";
    } catch (error) {
      if (!(error instanceof Unclear)) throw error;
      this.screen.warn(error.message);
      return "unclear";
    }
  }

  async #act({ speaker: named, body, verb, object }: Line): Promise<void> {
    const speaker = named === undefined ? this.speaker : this.roster.find(named);
    if (verb === "help") return this.screen.markdown(TABLE_HELP);
    if (verb && object === "") throw new Unclear(`Something must follow "${verb}". Type help for examples.`);
    switch (verb) {
      case "as":
        this.speaker = this.roster.find(object);
        return this.roster.meet(this.speaker);
      case "in":
        this.place = this.places.find(object);
        return;
      case "role": {
        const role = this.roster.role(object.replace(/^@?&/, ""));
        const has = this.roster.toggleRole(speaker, role);
        return this.screen.note(`${speaker.name} ${has ? "now has" : "no longer has"} the role ${role.name}.`);
      }
      case "press":
      case "pick":
        return this.#press(object, speaker);
      default:
        return this.#say(body, speaker);
    }
  }

  async #say(body: string, speaker: Person): Promise<void> {
    const isLabel = this.controls.labels(speaker, this.place).some((label) => comparable(label) === comparable(body));
    if (isLabel || /^\d[\d\s,]*$/.test(body)) return this.#press(body, speaker);
    const typed = findCommand(this.bot.commands, body);
    if (!typed) throw noSuchCommand(this.bot.commands, body);
    const options = parseOptions(typed, this.roster);
    for (const person of peopleIn(options)) this.roster.meet(person);
    return this.#send({ kind: "command", name: typed.command.name, options }, speaker);
  }

  async #press(typed: string, speaker: Person): Promise<void> {
    const { call, on } = this.controls.find(typed, speaker, this.place);
    return this.#send(call, speaker, on);
  }

  async #send(call: Call, speaker: Person, pressed?: Shown): Promise<void> {
    this.roster.acted(speaker);
    return this.#chat.send({ ...this.origin(speaker, pressed?.place), call }, pressed);
  }

  #nameOf(...[kind, id]: Parameters<Pen["nameOf"]>): string | undefined {
    if (kind === "channel") return this.places.nameOf(id);
    return (kind === "user" ? this.roster.people() : this.roster.roles()).find((each) => each.id === id)?.name;
  }
}

function peopleIn(options: Options): Person[] {
  return Object.values(options).flatMap((value) => {
    if (typeof value !== "object") return [];
    if ("author" in value) return value.proxied ? [] : [value.author];
    if ("user" in value) return [value.user];
    return "bot" in value ? [value] : [];
  });
}
