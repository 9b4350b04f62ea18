// Where each worker thread starts. It does the commands' jobs for src/bot/slow-work.ts.
import { commands } from "./commands/index.ts";
import { serveJobs, type TaskHandler } from "./src/bot/slow/serve.ts";

const handler: TaskHandler = serveJobs(commands.flatMap(({ jobs = [] }) => jobs));
export default handler;
