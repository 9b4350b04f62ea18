import { createHash } from "node:crypto";
import type { Asker, Question, Values } from "../core/question.ts";
import type { AnyCall } from "./request.ts";

/** A command or a press, and its answers so far. Stored as JSON: it may gain optional fields, and nothing else. */
export interface Conversation {
  call: AnyCall;
  /** By question. */
  agreed: Record<string, { terms: string; values: Values }>;
  marks: string[];
  subject?: number | undefined;
}

/** Leaves a handler, and rolls it back, to wait for an answer. */
export class Unanswered extends Error {
  readonly question: Question;

  constructor(question: Question) {
    super("The question has no answer yet");
    this.question = question;
  }
}

/** Changes whenever anything that was shown does. */
export function termsOf({ text, list, answers, menu, terms }: Question): string {
  return createHash("sha256")
    .update(JSON.stringify([text, list, answers, menu, terms]))
    .digest("base64");
}

/** `heard` collects the questions whose answers the handler has used. */
export function askerFor(conversation: Conversation, heard: Set<string>): Asker {
  const { agreed, marks } = conversation;
  return {
    marks,
    subject: (choose) => (conversation.subject ??= choose()),
    hasAsked: ({ id }) => Object.hasOwn(agreed, id),
    ask(question) {
      const answer = agreed[question.id];
      if (answer?.terms !== termsOf(question)) throw new Unanswered(question);
      heard.add(question.id);
      return answer.values;
    },
  };
}
