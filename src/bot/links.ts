import { MESSAGE_ROOM, type Message } from "../core/message.ts";
import type { Reply } from "./reply.ts";

/** Users' text never matches, since the escaper breaks up both the backtick and the slash. */
const COMMAND = /`\/([a-z-]+(?: [a-z-]+)?)`/g;

/** Makes the commands in a message clickable. `ids` is by full name, as in "favor award". */
export function linked<M extends Message>(message: M, ids: ReadonlyMap<string, string>): M {
  const text = message.text.replace(COMMAND, (typed, name: string) =>
    ids.has(name) ? `</${name}:${ids.get(name)}>` : typed,
  );
  return text !== message.text && text.length <= MESSAGE_ROOM ? { ...message, text } : message;
}

export function withLinks<R extends Reply>(reply: R, ids: ReadonlyMap<string, string>): R {
  const { update, messages, later } = reply;
  // Node 20 is slow to add fields to a spread copy.
  return Object.assign({}, reply, {
    update: update && linked(update, ids),
    messages: messages.map((message) => linked(message, ids)),
    later: later && (async () => withLinks(await later(), ids)),
  });
}
