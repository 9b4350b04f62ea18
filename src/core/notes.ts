// The small print about what happened on the way to a reply, such as a session that opened by itself.
import { type Currency, isPooled } from "../rules/currency.ts";
import { rulesOf } from "../rules/rules.ts";
import { amountText, rulesName } from "./holdings.ts";
import type { Note } from "./interaction.ts";
import { keyOf } from "./keys.ts";
import { MESSAGE_ROOM, type Message } from "./message.ts";
import { joined, lines, names, plain, small } from "./text.ts";

/** "1 point and at least 3 Fate points", of what each character gets. */
export function startingText(currencies: Currency[]): string {
  return joined(
    currencies.flatMap((currency) => {
      const { start } = currency;
      if (!start || isPooled(currency)) return [];
      return `${start.refill === "top-up" && currency.end === "keep" ? "at least " : ""}${amountText(currency, start.amount)}`;
    }),
  );
}

/** A change of rules brings a line for each open game, and the small print must still fit. */
const MOST_LINES = 6;

function noteLine(note: Note): string | false {
  switch (note.kind) {
    case "founded": {
      const { name, gms } = note.campaign;
      return `All set up: ${plain(name)} plays ${rulesName(rulesOf(note.campaign))}, with ${names(gms.map((gm) => gm.name))} as GM. See \`/help\`.`;
    }
    case "opened": {
      const amounts = startingText(note.currencies);
      return `Session ${note.session} has begun${amounts && `: everyone started with ${amounts}`}.`;
    }
    case "arrived": {
      const amounts = startingText(note.currencies);
      return amounts !== "" && `${names(note.names, 3)} started the session with ${amounts}.`;
    }
    case "joined":
      return `${names(note.names, 3)} joined session ${note.session}.`;
    case "nearly full":
      return `GMs: ${plain(note.campaign.name)}'s history is over three quarters full. \`/campaign archive\` saves it and makes room.`;
    case "forgotten":
      return false;
  }
}

/** Puts the notes under the first public message. The reminder needs a message of its own, for its buttons. */
export function withNotes(messages: Message[], notes: Note[]): Message[] {
  const text = lines(...[...new Set(notes.map(noteLine))].slice(-MOST_LINES).map((line) => line && small(line)));
  const host = messages.find(
    (message) => !message.private && !message.live && message.text.length + text.length < MESSAGE_ROOM,
  );
  const reminders = notes
    .filter((note) => note.kind === "forgotten")
    .map(({ campaign, session }) => ({
      text: `🌙 Session ${session} is still open after a long quiet spell. If that game night is over, a GM can end it.`,
      buttons: [
        { key: keyOf("end", campaign.id, session), label: "End session" },
        { key: keyOf("reminders", campaign.id), label: "We play by post" },
      ],
    }));
  return [
    ...messages.map((message) => (message === host ? { ...message, text: lines(message.text, text) } : message)),
    ...(text && !host ? [{ text }] : []),
    ...reminders,
  ];
}
