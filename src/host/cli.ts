import { parseArgs } from "node:util";
import { VERSION } from "../package.ts";
import { UnusableDatabase } from "../store/migrate.ts";
import type { MakeBot } from "./open-bot.ts";
import { Problem } from "./problem.ts";
import { forLocalTable, loadSettings, type Settings } from "./settings.ts";

const HELP = `favor-bot: dice, the Favor Die and inspiration points for tabletop groups

Usage: favor-bot [command]

  (no command)    start when DISCORD_TOKEN is set, and otherwise table
  start           Run the bot on Discord
  table           Play in this terminal, or play a script from standard input
  backup [FILE]   Copy the database, even while the bot runs
  restore FILE    Put a backup in place of the database, keeping what it replaces
  doctor          Check the settings, token, database and backups, and show the invite link
  health          Succeed only while the running bot is connected to Discord, and warn about backups
  move FILE       Move this process's servers here from another database

  --local         With backup or restore: use the local table's database
  --strict        With health: also fail when the backups are stale, damaged or failing
  -h, --help      Show this
  -v, --version   Show the version

Settings, from the environment or from .env in the current folder:

  DISCORD_TOKEN     The bot's token: the only one that a host needs
  DATABASE_PATH     Default data/favor-bot.sqlite
  BACKUP_FOLDER     Default backups, beside the database
  BACKUP_DAYS       How many daily backups to keep: default 14
  LOG_LEVEL         trace, debug, info (default), warn, error, fatal or silent
  SHARD_COUNT       Shards over all processes: by default Discord decides
  SHARD_IDS         This process's shards, such as 0,1 or 0-3: by default all
  DISCORD_API_URL   The REST base, for a proxy`;

interface Given {
  file: string | undefined;
  strict: boolean;
  makeBot: MakeBot;
}

interface Subcommand {
  takesFile?: boolean;
  takesLocal?: boolean;
  takesStrict?: boolean;
  run(settings: Settings, given: Given): Promise<void>;
}

// Each one loads only what it uses: the local table needs no discord.js, and the bot no terminal.
const maintenance = () => import("./maintenance.ts");
const SUBCOMMANDS = new Map<string, Subcommand>(
  Object.entries<Subcommand>({
    start: { run: async (settings, { makeBot }) => (await import("./start.ts")).start(settings, makeBot) },
    table: { run: async (settings, { makeBot }) => (await import("./table.ts")).table(settings, makeBot) },
    doctor: { run: async (settings) => (await import("./doctor.ts")).doctor(settings) },
    health: {
      takesStrict: true,
      run: async (settings, { strict }) => (await import("./health.ts")).health(settings, strict),
    },
    backup: {
      takesFile: true,
      takesLocal: true,
      run: async (settings, { file }) => (await maintenance()).backupCommand(settings, file),
    },
    restore: {
      takesFile: true,
      takesLocal: true,
      run: async (settings, { file }) => (await maintenance()).restoreCommand(settings, file),
    },
    move: { takesFile: true, run: async (settings, { file }) => (await maintenance()).moveCommand(settings, file) },
  }),
);

const OPTIONS = {
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
  local: { type: "boolean" },
  strict: { type: "boolean" },
} as const;

/** Resolves to the exit code. */
export async function runCli(args: string[], makeBot: MakeBot): Promise<number> {
  try {
    await run(args, makeBot);
    return 0;
  } catch (error) {
    if (!(error instanceof Problem || error instanceof UnusableDatabase)) throw error;
    console.error(error.message);
    return 1;
  }
}

async function run(args: string[], makeBot: MakeBot): Promise<void> {
  const misuse = (what: string) => new Problem(`${what}, so see "favor-bot --help".`);
  const { values, positionals } = parseArgs({ args, options: OPTIONS, strict: false });
  const [name, ...files] = positionals;
  if (values.help || name === "help") return console.log(HELP);
  if (values.version) return console.log(VERSION);
  const unknown = Object.keys(values).find((option) => !Object.hasOwn(OPTIONS, option));
  if (unknown) throw misuse(`There is no option "${unknown}"`);

  const settings = loadSettings();
  const subcommand = SUBCOMMANDS.get(name ?? (settings.token ? "start" : "table"));
  if (!subcommand) throw misuse(`The commands are ${[...SUBCOMMANDS.keys()].join(", ")}`);
  if (files.length > (subcommand.takesFile ? 1 : 0))
    throw misuse(`${name} takes ${subcommand.takesFile ? "one" : "no"} file`);
  if (values.local && !subcommand.takesLocal) throw misuse("--local goes with backup or restore");
  if (values.strict && !subcommand.takesStrict) throw misuse("--strict goes with health");
  const given = { file: files[0], strict: Boolean(values.strict), makeBot };
  await subcommand.run(values.local ? forLocalTable(settings) : settings, given);
}
