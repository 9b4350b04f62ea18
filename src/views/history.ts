import { keyOf } from "../core/keys.ts";
import type { Message } from "../core/message.ts";
import { dotted, lines, paginate, plain, shortList, small, timeAgo, unmarked } from "../core/text.ts";
import type { Account, Search } from "../game/history.ts";
import { accountOf } from "../game/history.ts";
import type { Table } from "../game/table.ts";
import type { InTheWay, Undone } from "../game/undo.ts";
import type { Entry } from "../store/ledger.ts";
import { changeLines, deedText, nameIn, sharesOwed } from "./entries.ts";
import { CONFIRM, type Question } from "./question.ts";

export const PAGE_ENTRIES: number = 8;

function entryText(cast: Account["cast"], entry: Entry, first: string[]): string {
  const details = [...sharesOwed(entry.deed, (number) => plain(nameIn(cast, number))), ...changeLines(cast, entry)];
  // Whoever the history was filtered for comes first.
  details.sort(
    (a, b) => Number(first.some((name) => b.startsWith(name))) - Number(first.some((name) => a.startsWith(name))),
  );
  const [shown = []] = paginate(details, 250);
  const rest = details.length - shown.length;
  const deed = deedText(cast, entry);
  return lines(
    `\`#${entry.number}\` ${entry.undoneBy === null ? deed : `~~${deed}~~ undone by #${entry.undoneBy}`}`,
    small(dotted(timeAgo(entry.at), ...shown, rest > 0 && `${rest} more`)),
  );
}

/** The account may hold one entry more than a page, to tell whether there are older ones. */
export function historyMessage(campaignId: string, { entries, cast }: Account, search: Search): Message {
  if (entries.length === 0)
    return { private: true, text: "Nothing to show yet. Awards, passes and spends will appear here." };
  const theirs = [...cast.values()].filter(({ userId }) => userId === search.userId).map(({ name }) => plain(name));
  const texts = entries.slice(0, PAGE_ENTRIES).map((entry) => entryText(cast, entry, theirs));
  const [page = []] = paginate(texts, 1800);
  const key = (before?: number) => keyOf("history", campaignId, search.userId, search.session, before);
  return {
    private: true,
    text: lines("📖 History, newest first", ...page),
    buttons: [
      ...(search.before === undefined ? [] : [{ key: key(), label: "Newest" }]),
      ...(page.length < entries.length ? [{ key: key(entries[page.length - 1]?.number), label: "Older" }] : []),
    ],
  };
}

function told(table: Table, entry: Entry, audience: "channel" | "asker"): string {
  const { entries, cast } = accountOf(table, [entry], audience);
  return deedText(cast, entries[0] ?? entry);
}

function reopened({ deed, session }: Entry): string | false {
  return deed.kind === "end" && `Session ${session} is open again.`;
}

export function undoQuestion(table: Table, { entry, undo, newcomer }: Undone): Question {
  const text = lines(
    `Undo #${entry.number}, from ${timeAgo(entry.at)}?`,
    `> ${told(table, entry, "asker")}`,
    newcomer &&
      small(
        `${plain(newcomer.name)} stays in the party. If they aren't playing, retire them with \`/character edit\`.`,
      ),
  );
  return { id: "undo", text, list: changeLines(table.cast, undo), answers: [CONFIRM] };
}

export function undoMessage(table: Table, { entry, undo }: Undone): Message {
  const heading = `↩️ ${told(table, undo, "channel")}: ${told(table, entry, "channel")}`;
  return { text: lines(heading, reopened(entry), shortList(changeLines(table.cast, undo), 900)) };
}

export function inTheWayMessage({ table, entry }: InTheWay): Message {
  const text = lines(
    `A later entry stands in the way, so #${entry.number} has to be undone first:`,
    `> ${told(table, entry, "asker")}`,
    "A GM can name it in `/undo`, or put things right with `/favor set` or `/inspire set`.",
  );
  return { private: true, text };
}

/** Plain text, for a suggestion. */
export function entryLabel(cast: Account["cast"], entry: Entry): string {
  return `#${entry.number} ${unmarked(deedText(cast, entry))}`;
}
