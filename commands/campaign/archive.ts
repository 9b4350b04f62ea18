import { type Command, command, type Steps, say, turnInto } from "../../src/bot/command.ts";
import type { Reply } from "../../src/bot/reply.ts";
import type { Upload } from "../../src/bot/request.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { refusal } from "../../src/core/refusal.ts";
import { type Archive, exportCampaign } from "../../src/game/archive/export.ts";
import {
  freeName,
  holdArchive,
  importCampaign,
  importedGms,
  requireImporter,
  takeArchive,
  withoutHistory,
} from "../../src/game/archive/import.ts";
import { readArchive, tooLarge } from "../../src/game/archive/read.ts";
import { deleteCampaign } from "../../src/game/campaigns.ts";
import { requireGm } from "../../src/game/gms.ts";
import { campaignHere, tableHere } from "../../src/game/table.ts";
import {
  archiveFile,
  deletedBoard,
  deletedMessage,
  deleteQuestion,
  exportMessage,
  historyFile,
  importedMessage,
  importPrompt,
} from "../../src/views/archive.ts";
import { ANSWERED, CANCELLED } from "../../src/views/question.ts";

/** A step for each file, since a long history takes a while. */
async function handOver({ read }: Steps, archive: Archive): Promise<Reply> {
  const files = [await read(() => archiveFile(archive)), await read(() => historyFile(archive))];
  return say(exportMessage(archive, files));
}

export const campaignExport: Command = command({
  name: "campaign export",
  description: "Download the whole campaign, and its history for a spreadsheet",
  gm: true,
  reads: true,
  options: {},
  run(context) {
    requireGm(tableHere(context), "export it");
    return context.later(async (steps) =>
      handOver(steps, await steps.read((scene) => exportCampaign(tableHere(scene)))),
    );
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
      return write((scene) => {
        holdArchive(scene, archive);
        const name = freeName(scene, archive.campaign.name);
        return say(importPrompt(scene.id, archive, name, importedGms(scene, archive), campaignHere(scene)));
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
  gm: true,
  options: {},
  run(context) {
    const table = tableHere(context);
    const { boardChannelId: channelId, boardMessageId: messageId } = table.campaign;
    requireGm(table, "delete it");
    const archive = exportCampaign(table);
    context.ask(deleteQuestion(archive));
    deleteCampaign(table);
    return {
      ...context.later((steps) => handOver(steps, archive)),
      messages: [deletedMessage(table.campaign, context.actor.name)],
      redraws: channelId && messageId ? [{ message: deletedBoard(table.campaign), channelId, messageId }] : [],
    };
  },
});
