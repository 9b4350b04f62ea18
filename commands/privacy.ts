import { type Command, command, type Press, say } from "../src/bot/command.ts";
import type { File } from "../src/core/message.ts";
import { dataIn, eraseFrom, eraseLooseEnds, rollsOf } from "../src/game/privacy.ts";
import { type Interaction, seat, type Table } from "../src/game/table.ts";
import { dataFile, ERASE_QUESTION, ERASED_MESSAGE, privacyMessages } from "../src/views/privacy.ts";

/** One step for each campaign, since a long history takes a while. Each is read afresh, and may be gone by its turn. */
function campaignSteps<T>(
  { store, place }: Interaction,
  work: (table: Table) => T,
): ((scene: Interaction) => T | undefined)[] {
  return store.campaigns.onServer(place.serverId).map(({ id }) => (scene) => {
    const campaign = store.campaigns.get(place.serverId, id);
    return campaign && work(seat(scene, campaign));
  });
}

const eraseButton: Press = (context) => {
  context.ask(ERASE_QUESTION);
  const steps = campaignSteps(context, eraseFrom);
  return context.later(async ({ write }) => {
    for (const step of steps) {
      for (let more = true; more; ) more = (await write(step))?.more ?? false;
    }
    await write(eraseLooseEnds);
    return say(ERASED_MESSAGE);
  });
};

export const privacy: Command = command({
  name: "privacy",
  anywhere: true,
  description: "See, download or erase what I keep about you",
  reads: true,
  options: {},
  run(context) {
    const steps = campaignSteps(context, dataIn);
    return context.later(async ({ read }) => {
      const files: File[] = [];
      for (const step of steps) {
        const data = await read(step);
        if (data) files.push(await read(() => dataFile(data, files.length)));
      }
      return say(...privacyMessages(files, await read(rollsOf)));
    });
  },
  buttons: { erase: eraseButton },
});
