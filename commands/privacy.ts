import { type Command, command, say } from "../src/bot/command.ts";
import { copyJob } from "../src/features/privacy/copy.ts";
import { beginErasure, erase, tracesJob } from "../src/features/privacy/privacy.ts";
import { erasedMessage, eraseQuestion, privacyMessages } from "../src/features/privacy/views.ts";

export const privacy: Command = command({
  name: "privacy",
  description: "See, download or erase what I keep about you",
  anywhere: true,
  reads: true,
  jobs: [copyJob, tracesJob],
  options: {},
  run: ({ later, place, uploadLimit }) =>
    later(async (steps) => say(...privacyMessages(await steps.run(copyJob, { uploadLimit }), place, uploadLimit))),
  buttons: {
    erase(context) {
      context.ask(eraseQuestion(context.place));
      beginErasure(context);
      return context.later((steps) => erase(steps).then(() => say(erasedMessage(context.place))), { promised: true });
    },
  },
});
