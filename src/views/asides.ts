import { keyOf } from "../core/keys.ts";
import { MESSAGE_ROOM, type Message } from "../core/message.ts";
import { lines, names, plain, small } from "../core/text.ts";
import { type Aside, rulesOf } from "../game/table.ts";
import { countOf } from "../rules/points.ts";
import { rulesName } from "./holdings.ts";

function asideLine(aside: Exclude<Aside, { kind: "idle" }>): string {
  if (aside.kind === "founded") {
    const { name, gms } = aside.campaign;
    const gm = names(gms.map((each) => each.name));
    return `All set up: ${plain(name)} plays ${rulesName(rulesOf(aside.campaign))}, with ${gm} as GM. See \`/help\`.`;
  }
  const gift = aside.system && countOf(aside.system, aside.system.startingPoints);
  if (aside.kind === "opened") {
    return `Session ${aside.session} has begun${gift ? `: everyone started with ${gift}` : ""}.`;
  }
  const arrivals = aside.characters.map(({ name }) => name);
  return `${names(arrivals, 3)} started the session with ${gift}.`;
}

/** Puts the asides in small print under the first public message. The reminder needs a message, for its button. */
export function withAsides(messages: Message[], asides: Aside[]): Message[] {
  const text = lines(...asides.map((aside) => aside.kind !== "idle" && small(asideLine(aside))));
  const host = messages.find((message) => !message.private && message.text.length + text.length < MESSAGE_ROOM);
  const reminders = asides
    .filter((aside) => aside.kind === "idle")
    .map(({ campaign, session }) => ({
      text: `🌙 Session ${session} is still open after a long quiet spell. If that game night is over, a GM can end it.`,
      buttons: [{ key: keyOf("end", campaign.id, session), label: "End session" }],
    }));
  return [
    ...messages.map((message) => (message === host ? { ...message, text: lines(message.text, text) } : message)),
    ...(text && !host ? [{ text }] : []),
    ...reminders,
  ];
}
