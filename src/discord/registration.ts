import type { REST } from "@discordjs/rest";
import {
  type APIApplicationCommand,
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandOption,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPostAPIApplicationCommandsJSONBody,
  Routes,
} from "discord.js";
import type { Bot } from "../bot/bot.ts";
import { type Declaration, isAppsCommand, type OptionType } from "../bot/declaration.ts";
import { clip } from "../core/words.ts";

type Definition = RESTPostAPIApplicationCommandsJSONBody & { options?: APIApplicationCommandOption[] };
type Catalogue = Pick<Bot, "commands" | "groups">;

const OPTION_TYPES: Partial<Record<OptionType, ApplicationCommandOptionType>> = {
  text: ApplicationCommandOptionType.String,
  integer: ApplicationCommandOptionType.Integer,
  number: ApplicationCommandOptionType.Number,
  boolean: ApplicationCommandOptionType.Boolean,
  user: ApplicationCommandOptionType.User,
  mention: ApplicationCommandOptionType.Mentionable,
  upload: ApplicationCommandOptionType.Attachment,
};

const SERVERS_ONLY = {
  contexts: [InteractionContextType.Guild],
  integration_types: [ApplicationIntegrationType.GuildInstall],
};

const ANYWHERE = {
  contexts: [InteractionContextType.Guild, InteractionContextType.BotDM, InteractionContextType.PrivateChannel],
  integration_types: [ApplicationIntegrationType.GuildInstall, ApplicationIntegrationType.UserInstall],
};

/** Discord's limit on the names, descriptions and choices of one command, with all its subcommands. */
const COMMAND_ROOM = 8000;
const DESCRIPTION_ROOM = 100;

interface Described {
  name: string;
  description?: string;
  choices?: { name: string; value: string | number }[];
  options?: Described[];
}

function sizeOf({ name, description = "", choices = [], options = [] }: Described): number {
  const own = name + description + choices.map((choice) => choice.name + choice.value).join("");
  return options.reduce((size, option) => size + sizeOf(option), own.length);
}

function clipped<Node extends Described>(node: Node, room: number): Node {
  const { description, options } = node;
  return {
    ...node,
    description: description && clip(description, room),
    options: options?.map((option) => clipped(option, room)),
  };
}

/** Shortens the longest descriptions until the command fits, since one that does not would stop the bot starting. */
function fitted(definition: Definition): Definition {
  let room = DESCRIPTION_ROOM;
  while (room > 1 && sizeOf(clipped(definition, room)) > COMMAND_ROOM) room--;
  return clipped(definition, room);
}

/** Defaults are left out, as they are in what Discord sends back. */
function optionsOf({ options }: Declaration): APIApplicationCommandBasicOption[] | undefined {
  const defined = Object.entries(options).map(
    ([name, { type, description, required, choices, min, max, suggest }]) => ({
      type: OPTION_TYPES[type],
      name,
      description,
      required: required || undefined,
      autocomplete: suggest ? true : undefined,
      choices: choices?.map(({ label, value }) => ({ name: label, value })),
      ...(type === "text" ? { max_length: max } : { min_value: min, max_value: max }),
    }),
  );
  return defined.length > 0 ? (defined as APIApplicationCommandBasicOption[]) : undefined;
}

/** The commands as declared. Discord refuses one that offers a user install unless the app allows that. */
export function definitionsOf({ commands, groups }: Catalogue, userInstall = false): Definition[] {
  // Discord offers a command with all of its subcommands, and the bot refuses those that need a server.
  const offered = new Set(commands.filter(({ anywhere }) => anywhere).map(({ name }) => name.split(" ")[0]));
  const definitions = new Map<string, Definition>();
  for (const command of commands) {
    if (isAppsCommand(command)) {
      definitions.set(command.name, { type: ApplicationCommandType.Message, name: command.name, ...SERVERS_ONLY });
      continue;
    }
    const [name = "", subcommand] = command.name.split(" ");
    const own = { description: command.description, options: optionsOf(command) };
    const shape = subcommand
      ? {
          description: groups[name] ?? "",
          options: [
            ...(definitions.get(name)?.options ?? []),
            { type: ApplicationCommandOptionType.Subcommand as const, name: subcommand, ...own },
          ],
        }
      : own;
    const where = userInstall && offered.has(name) ? ANYWHERE : SERVERS_ONLY;
    definitions.set(name, { type: ApplicationCommandType.ChatInput, name, ...shape, ...where });
  }
  return [...definitions.values()];
}

/** Every field that `definitionsOf` writes. Discord adds others, such as ids and versions. */
const COMPARED = `type name description options required autocomplete choices value
  min_value max_value max_length contexts integration_types`.split(/\s+/);

function fingerprint(commands: { name: string; description?: string }[]): string {
  // Discord gives an Apps command an empty description.
  const texts = commands.map((command) =>
    JSON.stringify({ ...command, description: command.description ?? "" }, COMPARED),
  );
  return texts.sort().join();
}

function isEntryPoint({ type }: APIApplicationCommand): boolean {
  return type === ApplicationCommandType.PrimaryEntryPoint;
}

/** Brings Discord's list of commands up to date, and gives each one's id by its name. */
export async function register(
  rest: REST,
  applicationId: string,
  catalogue: Catalogue,
  userInstall: boolean,
): Promise<Map<string, string>> {
  const route = Routes.applicationCommands(applicationId);
  const wanted = definitionsOf(catalogue, userInstall).map(fitted);
  const list = async (query?: URLSearchParams) => (await rest.get(route, { query })) as APIApplicationCommand[];
  const ours = (all: APIApplicationCommand[]) => all.filter((command) => !isEntryPoint(command));
  let registered = await list();
  if (fingerprint(ours(registered)) !== fingerprint(wanted)) {
    // An app with Activities has an Entry Point command. Discord refuses a list without it, so it is sent back whole.
    const whole = registered.some(isEntryPoint) ? await list(new URLSearchParams({ with_localizations: "true" })) : [];
    const body = [...wanted, ...whole.filter(isEntryPoint)];
    registered = (await rest.put(route, { body })) as APIApplicationCommand[];
  }
  return new Map(ours(registered).map(({ name, id }) => [name, id]));
}
