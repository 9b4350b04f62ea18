import { type Command, command, say } from "../src/bot/command.ts";
import { erase } from "../src/features/privacy/privacy.ts";
import { ERASE_QUESTION, ERASED_MESSAGE, privacyJob } from "../src/features/privacy/views.ts";

export const privacy: Command = command({
  name: "privacy",
  description: "See, download or erase what I keep about you",
  anywhere: true,
  reads: true,
  jobs: [privacyJob],
  options: {},
  run: (context) => context.later(async (steps) => say(...(await steps.run(privacyJob, undefined)))),
  buttons: {
    erase(context) {
      context.ask(ERASE_QUESTION);
      context.store.erasures.begin({ serverId: context.place.serverId, userId: context.actor.id });
      return context.later((steps) => erase(steps).then(() => say(ERASED_MESSAGE)), { promised: true });
    },
  },
});
