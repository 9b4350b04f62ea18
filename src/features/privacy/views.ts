import type { Job } from "../../core/job.ts";
import { keyOf } from "../../core/keys.ts";
import type { File, Message } from "../../core/message.ts";
import { CONFIRM_DANGER, type Question } from "../../core/question.ts";
import { tableFor } from "../../core/table.ts";
import { counted, lines, small } from "../../core/text.ts";
import { fileName, jsonFile } from "../archive/views.ts";
import { type CampaignData, dataIn, type RollData, rollsOf } from "./privacy.ts";

/** Under the smallest upload limit that Discord has had. */
const MESSAGE_BYTES = 8_000_000;
const MESSAGE_FILES = 10;

export function dataFile(data: CampaignData, index: number): File {
  return jsonFile(`my-data-${index + 1}-${fileName(data.campaign)}`, data);
}

function inBatches(files: File[]): File[][] {
  const batches: File[][] = [[]];
  for (const file of files) {
    const last = batches.at(-1) ?? [];
    const bytes = last.reduce((sum, { data }) => sum + data.length, file.data.length);
    if (last.length === 0 || (last.length < MESSAGE_FILES && bytes <= MESSAGE_BYTES)) last.push(file);
    else batches.push([file]);
  }
  return batches;
}

export function privacyMessages(campaigns: File[], rolls: RollData[]): Message[] {
  const files = [...campaigns, ...(rolls.length > 0 ? [jsonFile("my-rolls", { rolls })] : [])];
  const [first, ...rest] = inBatches(files);
  const text = lines(
    files.length === 0
      ? "🔒 I have nothing about you on this server."
      : `🔒 On this server I have you in ${counted(campaigns.length, "campaign")}, and ${counted(rolls.length, "roll")} of yours. A copy is attached.`,
    "I keep your Discord id and nickname, your characters, saved and recent rolls, and the history of your awards, passes and spends. I don't read your messages.",
    small(
      "Campaigns stay until a GM deletes them, or 30 days after I leave the server. Old rolls go after 30 days. The host's backups keep a copy for a while longer.",
    ),
  );
  const buttons = files.length > 0 ? [{ key: keyOf("erase"), label: "Erase my data", tone: "danger" as const }] : [];
  return [
    { private: true, text, files: first, buttons },
    ...rest.map((more) => ({ private: true, text: "And the rest:", files: more })),
  ];
}

export const ERASE_QUESTION: Question = {
  id: "erase",
  text: lines(
    "Erase everything about you on this server?",
    "Your characters go, with their dice, points and CP, and so do your rolls and your place as a GM. The history will say “a former player”. This can't be undone.",
  ),
  answers: [CONFIRM_DANGER],
};

export const ERASED_MESSAGE: Message = {
  private: true,
  text: lines(
    "🔒 Erased. I have nothing about you on this server now.",
    small("Messages already in the channels belong to Discord, and stay."),
  ),
};

export const privacyJob: Job<undefined, Message[]> = {
  name: "privacy",
  run(interaction) {
    const campaigns = interaction.store.campaigns.onServer(interaction.place.serverId);
    const files = campaigns.flatMap((campaign) => dataIn(tableFor(interaction, campaign)) ?? []).map(dataFile);
    return privacyMessages(files, rollsOf(interaction));
  },
};
