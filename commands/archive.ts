import { type Command, command, say, turnInto } from "../src/bot/command.ts";
import type { Upload } from "../src/bot/request.ts";
import { LIMITS } from "../src/core/limits.ts";
import { ANSWERED, CANCELLED } from "../src/core/question.ts";
import { refusal } from "../src/core/refusal.ts";
import { campaignHere, tableHere } from "../src/core/table.ts";
import { type Archive, exportCampaign } from "../src/features/archive/export.ts";
import {
  freeName,
  holdArchive,
  importCampaign,
  importedGms,
  requireImporter,
  takeArchive,
  withoutHistory,
} from "../src/features/archive/import.ts";
import { readArchive, tooLarge } from "../src/features/archive/read.ts";
import {
  archiveFile,
  deletedBoard,
  deletedMessage,
  deleteQuestion,
  exportJob,
  exportMessage,
  historyFile,
  importedMessage,
  importPrompt,
} from "../src/features/archive/views.ts";
import { deleteCampaign } from "../src/features/campaigns/campaigns.ts";

export const campaignExport: Command = command({
  name: "campaign export",
  description: "Download the whole campaign, and its history for a spreadsheet",
  gm: "export it",
  jobs: [exportJob],
  reads: true,
  options: {},
  run(context) {
    const { id } = tableHere(context).campaign;
    return context.later(async (steps) => say(await steps.run(exportJob, id)));
  },
});

async function download(file: Upload): Promise<Archive> {
  const bytes = await file.read(LIMITS.importBytes).catch(() => {
    throw refusal`I couldn't fetch that file, so nothing was imported. Attach it again.`;
  });
  if (!bytes) throw tooLarge();
  return readArchive(bytes);
}

export const campaignImport: Command = command({
  name: "campaign import",
  description: "Restore an export as a new campaign in this channel",
  options: {
    file: { type: "upload", description: "The .json file from /campaign export", required: true },
    history: { type: "boolean", description: "False keeps only the party and the rules" },
  },
  run(context, { file, history = true }) {
    requireImporter(context);
    if (file.size > LIMITS.importBytes) throw tooLarge();
    return context.later(async ({ write }) => {
      const whole = await download(file);
      const archive = history ? whole : withoutHistory(whole);
      return write((interaction) => {
        holdArchive(interaction, archive);
        const name = freeName(interaction, archive.campaign.name);
        return say(
          importPrompt(interaction.id, archive, name, importedGms(interaction, archive), campaignHere(interaction)),
        );
      });
    });
  },
  buttons: {
    import(context, [id = "", answer]) {
      const archive = takeArchive(context, id);
      if (answer !== "yes") return turnInto(CANCELLED);
      return turnInto(ANSWERED, importedMessage(importCampaign(context, archive).campaign, archive));
    },
  },
});

export const campaignDelete: Command = command({
  name: "campaign delete",
  description: "Delete this campaign for good, and get its export",
  gm: "delete it",
  options: {},
  run(context) {
    const table = tableHere(context);
    const { boardChannelId: channelId, boardMessageId: messageId } = table.campaign;
    const archive = exportCampaign(table);
    context.ask(deleteQuestion(archive));
    deleteCampaign(table);
    return {
      ...context.later(async () => say(exportMessage(archive, [archiveFile(archive), historyFile(archive)])), {
        promised: true,
      }),
      messages: [deletedMessage(table.campaign, context.actor.name)],
      redraws: channelId && messageId ? [{ message: deletedBoard(table.campaign), channelId, messageId }] : [],
    };
  },
});
