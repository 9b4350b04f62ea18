import type { Job } from "../../core/job.ts";
import { keyOf } from "../../core/keys.ts";
import type { File, Message } from "../../core/message.ts";
import { CONFIRM_DANGER, type Question } from "../../core/question.ts";
import { tableOf } from "../../core/table.ts";
import { bold, counted, lines, names, plain, small } from "../../core/text.ts";
import type { Gm } from "../../rules/entries.ts";
import type { Campaign } from "../../store/campaigns.ts";
import { type Archive, exportCampaign } from "./export.ts";
import { historyCsv } from "./history-csv.ts";

export function fileName(name: string): string {
  return (
    name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/[^a-z0-9]+/gi, "-")
      .replace(/^-|-$/g, "")
      .toLowerCase() || "campaign"
  );
}

/** Each item of a list on one line: easy to read, and a third of the size of indented JSON. */
export function jsonFile(name: string, data: object): File {
  const fields = Object.entries(data).map(([key, value]) => {
    const list = Array.isArray(value) && value.length > 0;
    const text = list
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`
      : JSON.stringify(value);
    return `  "${key}": ${text}`;
  });
  return { name: `${name}.json`, data: Buffer.from(`{\n${fields.join(",\n")}\n}\n`) };
}

export function archiveFile(archive: Archive): File {
  return jsonFile(fileName(archive.campaign.name), archive);
}

export function historyFile(archive: Archive): File {
  return { name: `${fileName(archive.campaign.name)}-history.csv`, data: Buffer.from(historyCsv(archive)) };
}

function contents({ characters, sessions, history }: Archive): string {
  return `${counted(characters.length, "character")}, ${counted(sessions.length, "session")} and ${counted(history.length, "history entry", "history entries")}`;
}

export function exportMessage(archive: Archive, files: File[]): Message {
  return {
    private: true,
    text: lines(
      `📦 ${bold(archive.campaign.name)}: ${contents(archive)}`,
      small(
        `\`/campaign import\` restores the .json file on any server.${files.length > 1 ? " The .csv is for spreadsheets." : ""}`,
      ),
    ),
    files,
  };
}

export function importPrompt(
  id: string,
  archive: Archive,
  name: string,
  gms: Gm[],
  displaced: Campaign | undefined,
): Message {
  return {
    private: true,
    text: lines(
      `Import ${bold(name)} as a new campaign in this channel?`,
      `It has ${contents(archive)}, and will be run by ${names(gms.map((gm) => gm.name))}.`,
      displaced && small(`${plain(displaced.name)} stays safe, and \`/campaign use\` brings it back here.`),
    ),
    buttons: [
      { key: keyOf("import", id, "yes"), label: "Confirm", tone: "main" },
      { key: keyOf("import", id, "no"), label: "Cancel" },
    ],
  };
}

export function importedMessage({ name }: Campaign, archive: Archive): Message {
  return { text: `📦 ${bold(name)} has moved in, with ${contents(archive)}. See who's here with \`/party show\`.` };
}

export function deleteQuestion(archive: Archive): Question {
  return {
    id: "delete",
    text: lines(
      `Delete ${bold(archive.campaign.name)} for good, with its ${contents(archive)}?`,
      "Save this export first: it's the only way back.",
    ),
    answers: [CONFIRM_DANGER],
    // The CSV waits for Confirm: both files in one step would hold up other tables.
    files: () => [archiveFile(archive)],
  };
}

export function deletedMessage({ name }: Campaign, gm: string): Message {
  return { text: `🗑️ ${plain(gm)} deleted the campaign ${bold(name)}.` };
}

export function deletedBoard({ id }: Campaign): Message & { key: string } {
  return { key: `board ${id}`, text: "📜 This campaign was deleted." };
}

export const exportJob: Job<string, Message> = {
  name: "export",
  run(interaction, campaignId) {
    const archive = exportCampaign(tableOf(interaction, campaignId));
    return exportMessage(archive, [archiveFile(archive), historyFile(archive)]);
  },
};
