import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished } from "vitest";
import { Discord } from "../discord/stand-in/discord.ts";
import { TOKEN } from "../discord/stand-in/ids.ts";
import { type Member, Server } from "../discord/stand-in/server.ts";
import { eventually, reply } from "../discord/waiting.ts";
import { builtMain } from "./build.ts";

/** The install check points this at an installed copy. */
const { FAVOR_BOT_BIN: INSTALLED, PATH } = process.env;

interface Conditions {
  args?: string[];
  env?: Record<string, string>;
  input?: string;
  /** No file may grow past this many blocks of 512 bytes. Unlike a file's mode, this binds root too. */
  blocks?: number;
}

/** The stand-in with one server, and a folder to run real processes of the bot in. */
export async function hosting() {
  const program = INSTALLED ? [INSTALLED] : [process.execPath, await builtMain()];
  const discord = await Discord.start();
  const folder = mkdtempSync(join(tmpdir(), "favor-bot-process-"));
  const databasePath = join(folder, "data", "favor-bot.sqlite");
  onTestFinished(() => {
    discord.stop();
    rmSync(folder, { recursive: true });
    expect(discord.messages.faults).toEqual([]);
  });

  function launch({ args = [], env, input = "", blocks }: Conditions = {}) {
    const line = [...program, ...args];
    const [command, ...words] = blocks ? ["sh", "-c", `ulimit -f ${blocks} && exec "$@"`, "sh", ...line] : line;
    // Daily backups are off unless a test asks for them, since each starts one more process.
    const settings = { DISCORD_TOKEN: TOKEN, BACKUP_DAYS: "0", ...env, DISCORD_API_URL: discord.apiUrl };
    const child = spawn(command, words, { cwd: folder, env: { PATH, ...settings } });
    child.stdin.end(input);
    const bot = {
      out: "",
      err: "",
      get output() {
        return bot.out + bot.err;
      },
      exitCode: once(child, "close").then(([code]) => code),
      says: (words: string) => eventually(() => expect(bot.output).toContain(words)),
      interactions: () =>
        bot.out
          .split("\n")
          .filter((line) => line.includes('"msg":"interaction"'))
          .map((line) => JSON.parse(line)),
      stop(signal: NodeJS.Signals) {
        child.kill(signal);
        return bot.exitCode;
      },
    };
    child.stdout.setEncoding("utf8").on("data", (text) => (bot.out += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (bot.err += text));
    onTestFinished(async () => {
      await bot.stop("SIGKILL");
      expect(bot.output).not.toMatch(/interaction-secret|only-the-stand-in/);
    });
    return bot;
  }

  async function start(conditions?: Conditions) {
    const bot = launch(conditions);
    await bot.says("https://discord.com/oauth2/authorize?");
    return bot;
  }

  /** Runs the program to its end. */
  async function run(conditions?: Conditions) {
    const bot = launch(conditions);
    return { code: await bot.exitCode, out: bot.out, err: bot.err };
  }

  /** The first column of each row. */
  function query(sql: string, path = databasePath) {
    const sqlite = new Sqlite(path);
    try {
      return sqlite.prepare(sql).pluck().all();
    } finally {
      sqlite.close();
    }
  }

  return { discord, server: new Server(discord), folder, databasePath, launch, start, run, query };
}

/** The sides of each member's Favor Die, as `/campaign export` has them. */
export async function diceOf(server: Server, members: Member[]): Promise<number[]> {
  const { files } = await reply(server.gm.run("campaign export"));
  const { characters } = JSON.parse(String(files.find(({ name }) => name.endsWith(".json")).data));
  return members.map(({ id }) => characters.find(({ userId }) => userId === id)?.favorDie ?? 0);
}

export function award(player: Member) {
  return player.server.gm.run("favor award", { player });
}
