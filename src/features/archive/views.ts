import type { File, Message } from "../../core/message.ts";
import { CONFIRM, CONFIRM_DANGER, type Question } from "../../core/question.ts";
import { bold, counted, lines, names, plain, small } from "../../core/text.ts";
import type { Campaign } from "../../store/campaigns.ts";
import type { Export } from "./export.ts";
import { perMessage, withFiles } from "./files.ts";
import type { Contents } from "./format.ts";
import type { Staged } from "./import.ts";

function contentsText({ characters, sessions, entries }: Contents): string {
  return `${counted(characters, "character")}, ${counted(sessions, "session")} and ${counted(entries, "history entry", "history entries")}`;
}

function howToRestore(json: File[]): string {
  if (json.length > 1)
    return `Save all ${json.length} parts: \`/campaign import\` restores them together, on any server.`;
  return `\`/campaign import\` restores the ${json[0]?.name.endsWith(".gz") ? ".json.gz" : ".json"} file on any server.`;
}

export function exportMessages({ contents, json, csv }: Export, uploadLimit: number | undefined): Message[] {
  const unpack = csv[0]?.name.endsWith(".gz") ? ", once unpacked" : "";
  const text = lines(
    `📦 ${bold(contents.name)}: ${contentsText(contents)}`,
    small(`${howToRestore(json)} The .csv is for spreadsheets${unpack}.`),
  );
  return withFiles({ private: true, text }, [...json, ...csv], uploadLimit);
}

/** The question comes last and carries the last of the files, so its buttons show only once that has arrived. */
export function afterFiles(question: Message, files: File[], uploadLimit: number | undefined): Message[] {
  const groups = perMessage(files, uploadLimit);
  return groups.map((group, index) => {
    const part = `📦 Part ${index + 1} of ${groups.length}. Save every part.`;
    const isLast = index === groups.length - 1;
    if (!isLast) return { private: true, text: part, files: group };
    return { ...question, text: lines(groups.length > 1 && part, question.text), files: group };
  });
}

export function importQuestion(campaign: Campaign, staged: Staged, displaced: Campaign | undefined): Question {
  return {
    id: "import",
    text: lines(
      `Import ${bold(campaign.name)} as a new campaign in this channel?`,
      `It has ${contentsText(staged.contents)}, and will be run by ${names(campaign.gms.map(({ name }) => name))}.`,
      staged.closed > 0 &&
        `The open game that was played last moves here. I'll close ${counted(staged.closed, "other")}, and everyone keeps what they hold.`,
      displaced && small(`${plain(displaced.name)} stays safe, and \`/campaign use\` brings it back here.`),
    ),
    answers: [CONFIRM],
  };
}

export function importedMessage({ name }: Campaign, contents: Contents): Message {
  return { text: `📦 Imported ${bold(name)}, with ${contentsText(contents)}. See who's here with \`/party show\`.` };
}

export const CHANGED_MEANWHILE = "⚠️ Something changed while you decided, so here is a fresh export.";

export function deleteQuestion(contents: Contents): Question {
  return {
    id: "delete",
    text: lines(
      `Delete ${bold(contents.name)} for good, with its ${contentsText(contents)}?`,
      "Save this export first: it's the only way back.",
    ),
    answers: [CONFIRM_DANGER],
  };
}

export function deletedMessage({ name }: Campaign, gm: string): Message {
  return { text: `🗑️ ${plain(gm)} deleted the campaign ${bold(name)}.` };
}

export function deletedBoard({ id }: Campaign): Message & { key: string } {
  return { key: `board ${id}`, text: "📜 This campaign was deleted." };
}

export function archiveQuestion({ name }: Contents, last: number): Question {
  return {
    id: "archive",
    text: lines(
      `Archive the history of ${bold(name)} up to entry #${last}?`,
      "Those entries, their sessions and removed characters will be only in this export, so save it first. They can no longer be undone or recapped.",
      "Every balance, character, setting and channel stays as it is, and so does any open session.",
    ),
    answers: [CONFIRM_DANGER],
  };
}

export function archivedMessage({ name }: Contents, last: number, gm: string): Message {
  return {
    text: `📦 ${plain(gm)} archived the history of ${bold(name)} up to entry #${last}. Everyone keeps what they hold, so play on.`,
  };
}
