import type { Message } from "../core/message.ts";
import { refusal } from "../core/refusal.ts";
import { campaignHere, type Interaction } from "../game/table.ts";
import { ANSWERED, choicesOn, ON_IT, type Question, questionMessage } from "../views/question.ts";
import { type Conversation, termsOf } from "./asking.ts";
import type { Reply } from "./reply.ts";

/** A conversation as its row holds it, with the question that is on screen. */
export interface Pending extends Conversation {
  /** The campaign that was played here at the time. */
  campaignId: string | undefined;
  showing: { id: string; terms: string; page: number; answers: string[]; choices: string[] };
}

/** Each showing is a row of its own, so an answer belongs to exactly what was on screen. */
export function pose(scene: Interaction, conversation: Conversation | Pending, question: Question): Message {
  const { store, id, place, actor, now } = scene;
  const { call, marks, subject } = conversation;
  const { [question.id]: outdated, ...agreed } = conversation.agreed;
  const page = "showing" in conversation && conversation.showing.id === question.id ? conversation.showing.page : 0;
  const [answers = [], choices = []] = [question.answers, choicesOn(question, page)].map((list) =>
    list.map(({ value }) => value),
  );
  const showing = { id: question.id, terms: termsOf(question), page, answers, choices };
  const state: Pending = { call, agreed, marks, subject, campaignId: campaignHere(scene)?.id, showing };
  store.prompts.add({ id, serverId: place.serverId, userId: actor.id, at: now, state });
  return questionMessage(question, { promptId: id, page, marks, again: outdated !== undefined });
}

/** Uses up the prompt behind an `answer` button, so that a second click finds nothing. Undefined when cancelled. */
export function takeAnswer(
  scene: Interaction,
  [promptId = "", action, part = ""]: string[],
  picked: string[],
): Pending | undefined {
  const prompt = scene.store.prompts.get(scene.place.serverId, promptId);
  if (!prompt)
    throw refusal`That question is already answered, or has expired. Run the command again if you still need it.`;
  if (prompt.userId !== scene.actor.id) throw refusal`That question is for someone else to answer.`;
  scene.store.prompts.remove(prompt);
  if (action === "cancel") return undefined;

  const pending = prompt.state as Pending;
  const { id, terms, answers, choices } = pending.showing;
  const chosen = choices.filter((value) => picked.includes(value));
  const [first, ...rest] = action === "with" ? answers.filter((value) => value === part) : chosen;
  if (action === "page") pending.showing.page = Number(part) || 0;
  else if (action === "mark") pending.marks = [...pending.marks.filter((value) => !choices.includes(value)), ...chosen];
  else if (first !== undefined) pending.agreed[id] = { terms, values: [first, ...rest] };
  return pending;
}

export function movedOn(): Error {
  return refusal`Things changed while you decided, so nothing happened. Run the command again.`;
}

/** The button pressed was the prompt's, so that is what gets replaced, and the handler's own update becomes a redraw. */
export function overPrompt({ place }: Interaction, { call }: Conversation, reply: Reply): Reply {
  const { update, messages, redraws = [], later } = reply;
  const key = update?.key;
  const messageId = call.kind === "press" ? call.messageId : undefined;
  const own = update && key ? [{ message: { ...update, key }, channelId: place.channelId, messageId }] : [];
  const [first, ...rest] = messages;
  // A board's message is held back when posting fails, so it cannot go first.
  const takesOver = first?.private && !reply.postBoard;
  return {
    ...reply,
    update: takesOver ? first : later && !first ? ON_IT : ANSWERED,
    messages: takesOver ? rest : messages,
    redraws: [...own, ...redraws],
  };
}
