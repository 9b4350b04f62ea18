import { setImmediate as letOthersPlay } from "node:timers/promises";
import { type ButtonName, readKey } from "../core/keys.ts";
import { refusal } from "../core/refusal.ts";
import type { Random } from "../dice/index.ts";
import { campaignHere, type Interaction } from "../game/table.ts";
import type { Store } from "../store/store.ts";
import { CANCELLED } from "../views/question.ts";
import { askerFor, type Conversation, Unanswered } from "./asking.ts";
import type { Command, Context, Steps } from "./command.ts";
import { checkOptions } from "./options.ts";
import { done, failed, type Outcome, refusalOf, refused } from "./outcomes.ts";
import { movedOn, overPrompt, type Pending, pose, takeAnswer } from "./prompts.ts";
import type { Reply } from "./reply.ts";
import type { Call, Origin, Request } from "./request.ts";

export interface Parts {
  store: Store;
  commands: readonly Command[];
  random: Random;
  clock: () => number;
}

/** Runs each request's handler in its transaction, and gives what came of it. */
export class Runner {
  readonly #parts: Parts;
  #lastWrite: Promise<unknown> = Promise.resolve();
  /** Slow steps go one at a time, however many tables ask at once. */
  #slowLane: Promise<unknown> = Promise.resolve();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  interactionOf({ id, actor, place }: Origin): Interaction {
    const { store, random, clock } = this.#parts;
    return { store, random, id, now: clock(), actor, place, asides: [], written: [], changed: new Set() };
  }

  commandNamed(name: string): Command | undefined {
    return this.#parts.commands.find((command) => command.name === name);
  }

  async take(request: Request): Promise<Outcome> {
    const { store } = this.#parts;
    const { call } = request;
    if (call.kind === "command" && this.commandNamed(call.name)?.reads) {
      // After the writes that arrived before it. Their failure is not this request's.
      await Promise.allSettled([this.#lastWrite]);
      return store.read(() => this.#begin(this.interactionOf(request), call, store.read));
    }
    const written = this.#parts.store.commit((): Outcome => {
      const scene = this.interactionOf(request);
      if (!store.receive(scene.id, scene.now)) return { outcome: "duplicate", messages: [] };
      if (request.inTime?.() === false) return { outcome: "expired", messages: [] };
      const key = call.kind === "press" ? readKey(call.key) : undefined;
      const picked = (call.kind === "press" && call.values) || [];
      const outcome =
        key?.name === "answer" ? this.#answer(scene, key.parts, picked) : this.#begin(scene, call, store.write);
      return { saved: outcome.messages.some((message) => !message.private), ...outcome };
    });
    this.#lastWrite = written;
    return written;
  }

  #begin(scene: Interaction, call: Call, savepoint: Store["write"]): Outcome {
    const conversation: Conversation = { call, agreed: {}, marks: [] };
    try {
      return done(
        scene,
        savepoint(() => this.#run(scene, conversation, new Set())),
      );
    } catch (error) {
      if (!(error instanceof Unanswered)) return refused(error);
      return { outcome: "asked", messages: [pose(scene, conversation, error.question)] };
    }
  }

  #answer(scene: Interaction, parts: string[], picked: string[]): Outcome {
    let pending: Pending | undefined;
    try {
      pending = takeAnswer(scene, parts, picked);
    } catch (error) {
      return refused(error);
    }
    return pending ? this.#resume(scene, pending) : { outcome: "done", update: CANCELLED, messages: [] };
  }

  #resume(scene: Interaction, pending: Pending): Outcome {
    try {
      const reply = scene.store.write(() => {
        if (campaignHere(scene)?.id !== pending.campaignId) throw movedOn();
        const heard = new Set<string>();
        const replied = this.#run(scene, pending, heard);
        // The handler went another way this time, so it did something that nobody agreed to.
        if (!heard.has(pending.showing.id)) throw movedOn();
        return replied;
      });
      return done(scene, overPrompt(scene, pending, reply));
    } catch (error) {
      if (error instanceof Unanswered)
        return { outcome: "asked", update: pose(scene, pending, error.question), messages: [] };
      return { outcome: "refused", update: refusalOf(error), messages: [] };
    }
  }

  #run(scene: Interaction, conversation: Conversation, heard: Set<string>): Reply {
    const { commands } = this.#parts;
    const { call } = conversation;
    const context: Context = {
      later: (work) => this.#later(scene, work),
      messageId: call.kind === "press" ? call.messageId : undefined,
      commands,
      // Last, since Node 20 is slow to add fields to a spread copy.
      ...scene,
      ...askerFor(conversation, heard),
    };
    if (call.kind === "command") {
      const command = this.commandNamed(call.name);
      if (command) return command.run(context, checkOptions(command, call.options));
    } else {
      const { name = "", parts = [] } = readKey(call.key) ?? {};
      const buttons = commands.find(({ buttons }) => buttons && Object.hasOwn(buttons, name))?.buttons;
      const press = buttons?.[name as ButtonName];
      if (press) return press(context, parts);
    }
    throw refusal`I don't know that one. \`/help\` shows what I can do.`;
  }

  #later(origin: Origin, work: (steps: Steps) => Promise<Reply>): Reply {
    const scene = this.interactionOf(origin);
    const inTurn = <T>(step: () => T | Promise<T>): Promise<T> => {
      const turn = this.#slowLane.then(() => letOthersPlay()).then(step);
      this.#slowLane = turn.catch(() => {});
      return turn;
    };
    const steps: Steps = {
      read: (step) => inTurn(() => scene.store.read(() => step(scene))),
      write: (step) => inTurn(() => this.#parts.store.commit(() => step(scene))),
    };
    const later = () =>
      work(steps)
        .then((reply) => done(scene, reply), refused)
        .catch(failed);
    return { messages: [], later };
  }
}
