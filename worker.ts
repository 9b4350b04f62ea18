// Where each worker thread starts. It does the commands' jobs for src/bot/slow-work.ts.
import { commands } from "./commands/index.ts";
import { serveJobs, type TaskHandler } from "./src/bot/slow/serve.ts";

const handler: TaskHandler = serveJobs(
  commands.flatMap((command) => ("jobs" in command ? (command.jobs as never[]) : [])),
  ({ store, random, clock }, { id, actor, place }) => ({
    store,
    random,
    id,
    now: clock(),
    actor,
    place,
    asides: [],
    written: [],
    changed: new Set(),
  }),
);
export default handler;
