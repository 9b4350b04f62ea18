import { dirname, join } from "node:path";
import { upkeep } from "../store/upkeep.ts";
import { openTerminal } from "../terminal/terminal.ts";
import { IN_THIS_PROCESS } from "./backup-tasks.ts";
import { DailyBackups } from "./daily-backups.ts";
import { type MakeBot, type Report, withBot } from "./open-bot.ts";
import { Problem } from "./problem.ts";
import { forLocalTable, type Settings } from "./settings.ts";

const report: Report = (message, error) =>
  console.error(error instanceof Error ? `${message}: ${error.message}` : message);

/** Plays in the terminal, on the local table's own database. */
export async function table(hosted: Settings, makeBot: MakeBot): Promise<void> {
  const settings = forLocalTable(hosted);
  const makeLocalBot: MakeBot = (store) => makeBot(store, { local: true });
  await withBot(settings, makeLocalBot, report, async ({ store, bot }) => {
    // The game can go on without either of these.
    const now = Date.now();
    await upkeep(store, { now, mayErase: () => false }).catch((error) => report("Old data was not pruned", error));
    const backups = new DailyBackups(settings, IN_THIS_PROCESS);
    await backups.run(now).catch((error) => report("Today's backup was not made", error));

    const folder = join(dirname(settings.databasePath), "files");
    const unread = await openTerminal({ bot, store, folder });
    if (unread.length > 0) {
      throw new Problem(
        `Not every line was understood, so see the transcript at line ${unread.join(", ")} of the script.`,
      );
    }
  });
}
