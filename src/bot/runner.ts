// Runs each request's handler in its transaction, and gives what came of it.
import { type Interaction, type InteractionParts, interactionOf } from "../core/interaction.ts";
import type { Steps } from "../core/job.ts";
import { readKey } from "../core/keys.ts";
import { ANSWERED, CANCELLED } from "../core/question.ts";
import { campaignHere } from "../core/table.ts";
import type { Store } from "../store/store.ts";
import { askerFor, type Conversation, Unanswered } from "./asking.ts";
import type { Command, Context, LaterOptions } from "./command.ts";
import { Handlers } from "./handlers.ts";
import { done, failed, type Outcome, refusalOf, refused } from "./outcomes.ts";
import { movedOn, overPrompt, type Pending, pose, takeAnswer, withdraw } from "./prompts.ts";
import type { Reply } from "./reply.ts";
import type { AnyCall, Request } from "./request.ts";
import type { SlowWork } from "./slow-work.ts";

export interface RunnerParts extends InteractionParts {
  commands: readonly Command[];
  slowWork: SlowWork;
}

/** A request, and what has come of it so far. */
interface Run {
  request: Request;
  interaction: Interaction;
  /** The handler left slow work that must fit the budgets. */
  needsBudget: boolean;
}

export class Runner {
  readonly handlers: Handlers;
  readonly #parts: RunnerParts;

  constructor(parts: RunnerParts) {
    this.#parts = parts;
    this.handlers = new Handlers(parts.commands);
  }

  async take(request: Request): Promise<Outcome> {
    const run: Run = { request, interaction: interactionOf(this.#parts, request), needsBudget: false };
    const outcome = await this.#inTransaction(run);
    if (!run.needsBudget || !outcome.later) return outcome;
    return this.#parts.slowWork.admit(request).then(() => outcome, refused);
  }

  async #inTransaction(run: Run): Promise<Outcome> {
    const { store } = this.#parts;
    const { call, id, inTime } = run.request;
    if (call.kind === "command" && this.handlers.commandNamed(call.name)?.reads) {
      await store.settled();
      return store.read(() => this.#begin(run, call, store.read));
    }
    return store.commit((): Outcome => {
      // A batch that met a lock is run again, so each try starts afresh.
      run.interaction = interactionOf(this.#parts, run.request);
      if (!store.receive(id, run.interaction.now)) return { outcome: "duplicate", messages: [] };
      if (inTime?.() === false) return { outcome: "expired", messages: [] };
      const outcome = this.#route(run, call);
      const isNews = outcome.messages.some((message) => !message.private) || run.interaction.written.length > 0;
      return { saved: outcome.outcome === "done" && isNews, ...outcome };
    });
  }

  #route(run: Run, call: AnyCall): Outcome {
    const key = call.kind === "press" ? readKey(call.key) : undefined;
    if (call.kind === "press" && key?.name === "answer") return this.#answer(run, key.parts, call.values ?? []);
    const outcome = this.#begin(run, call, this.#parts.store.write);
    if (!outcome.next) return outcome;
    // An answer that was typed has no prompt to replace, so what would have replaced it is said instead.
    const { update, messages, ...rest } = this.#route(run, outcome.next);
    const isNeeded = update && (update.text !== ANSWERED.text || messages.length === 0);
    return { ...rest, messages: isNeeded ? [update, ...messages] : messages };
  }

  #begin(run: Run, call: AnyCall, savepoint: Store["write"]): Outcome {
    const conversation: Conversation = { call, agreed: {}, marks: [] };
    try {
      return done(
        run.interaction,
        savepoint(() => this.#handle(run, conversation, new Set())),
      );
    } catch (error) {
      if (!(error instanceof Unanswered)) return refused(error);
      return { outcome: "asked", messages: [pose(run.interaction, conversation, error.question)] };
    }
  }

  #answer(run: Run, parts: string[], picked: string[]): Outcome {
    let pending: Pending | undefined;
    try {
      pending = takeAnswer(run.interaction, parts, picked);
    } catch (error) {
      return refused(error);
    }
    return pending ? this.#resume(run, pending) : { outcome: "done", update: CANCELLED, messages: [] };
  }

  #resume(run: Run, pending: Pending): Outcome {
    const { interaction } = run;
    try {
      const reply = interaction.store.write(() => {
        if (campaignHere(interaction)?.id !== pending.campaignId) throw movedOn();
        const heard = new Set<string>();
        const replied = this.#handle(run, pending, heard);
        // The handler went another way this time, so it did something that nobody agreed to.
        if (!heard.has(pending.showing.id)) throw movedOn();
        return replied;
      });
      return done(interaction, overPrompt(interaction, pending, reply));
    } catch (error) {
      if (error instanceof Unanswered)
        return { outcome: "asked", update: pose(interaction, pending, error.question), messages: [] };
      return { outcome: "refused", update: refusalOf(error), messages: [] };
    }
  }

  #handle(run: Run, conversation: Conversation, heard: Set<string>): Reply {
    const { call } = conversation;
    const context: Context = {
      later: (work, options = {}) => this.#later(run, work, options),
      messageId: "key" in call ? call.messageId : undefined,
      picked: (call.kind === "press" && call.values) || [],
      fields: call.kind === "form" ? call.fields : undefined,
      commands: this.#parts.commands,
      uploadLimit: run.request.uploadLimit,
      findMembers: run.request.findMembers,
      // These come last, since Node 20 is slow to add fields to a spread copy.
      ...run.interaction,
      ...askerFor(conversation, heard),
    };
    return this.handlers.run(context, call);
  }

  #later(run: Run, work: (steps: Steps) => Promise<Reply>, { isPublic, promised }: LaterOptions): Reply {
    const { slowWork, store } = this.#parts;
    const { request } = run;
    run.needsBudget = !promised;
    // The steps share one list of entries with the handler, since an interaction's entries are numbered together.
    const rest: Interaction = { ...run.interaction, notes: [], changed: new Set() };
    const finish = async (): Promise<Outcome> => {
      const reply = await slowWork.perform(request, (steps) =>
        work({ run: steps.run, write: (step) => steps.write(({ now }) => step({ ...rest, now })) }),
      );
      const { next } = reply;
      if (!next) return done(rest, reply);
      return store.commit(() =>
        this.#route({ request, interaction: { ...rest, now: this.#parts.clock() }, needsBudget: false }, next),
      );
    };
    const later = async (): Promise<Reply> => ({
      ...(await finish().catch(refused).catch(failed)),
      sent: () => slowWork.sent(request),
      lost: () => store.commit(() => withdraw(rest)),
    });
    return { messages: [], later, laterIsPublic: isPublic };
  }
}
