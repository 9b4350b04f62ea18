import type { REST } from "@discordjs/rest";
import {
  type APIGuild,
  type APIGuildInteraction,
  type APIGuildMember,
  type APIInteraction,
  type APIUser,
  type Client,
  RESTJSONErrorCodes as Code,
  PermissionFlagsBits as Permission,
  Routes,
} from "discord.js";
import type { Member, Origin } from "../bot/request.ts";
import { type Person, type Place, personalScope } from "../core/people.ts";
import { hasCode } from "./errors.ts";
import { installerOf, isPersonal } from "./installs.ts";
import { allows, inThread } from "./permissions.ts";
import { within } from "./timing.ts";

/** A search runs behind a wait, so it has more time than a look-up. */
const SEARCH_WITHIN_MS = 15_000;
const MEMBERS_FOUND = 100;

/** The flag on a channel that the bot cannot view, whose fields may be blanked. */
const HIDDEN = 1 << 17;

interface Server {
  name: string;
  roles: ReadonlyMap<string, { name: string }>;
}

const UNKNOWN_SERVER: Server = { name: "Our table", roles: new Map() };

export function personOf(user: APIUser, member: { nick?: string | null } | undefined): Person {
  return { id: user.id, name: member?.nick ?? user.global_name ?? user.username, bot: user.bot ?? false };
}

function memberOf(member: APIGuildMember): Member {
  return { ...personOf(member.user, member), username: member.user.username };
}

function personalOrigin(interaction: APIInteraction): Origin {
  const { id, member, channel } = interaction;
  // Discord sends `member` on a server, and `user` everywhere else.
  const person = personOf((member?.user ?? interaction.user) as APIUser, member);
  const serverId = personalScope(installerOf(interaction) ?? person.id);
  return {
    id,
    actor: { roles: [], managesServer: false, ...person },
    place: { serverId, serverName: "", channelId: channel?.id ?? person.id, personal: true },
  };
}

/** Finds what an interaction leaves out: the names of servers and roles, a thread's category, an author's nickname. */
export class Directory {
  readonly #client: Client;
  readonly #rest: REST;
  readonly #lookUpMs: number;

  constructor(client: Client, rest: REST, lookUpMs: number) {
    this.#lookUpMs = lookUpMs;
    this.#client = client;
    this.#rest = rest;
  }

  /** A server can add the commands without the bot user. The gateway then says nothing about that server. */
  hasBot(serverId: string): boolean {
    return this.#client.guilds.cache.has(serverId);
  }

  originOf(interaction: APIInteraction): Origin | Promise<Origin> {
    return isPersonal(interaction)
      ? personalOrigin(interaction)
      : this.#serverOrigin(interaction as APIGuildInteraction);
  }

  /** By id, or by the start of a username or nickname. Unlike a list of all members, this needs no privileged intent. */
  async findMembers(serverId: string, text: string): Promise<Member[]> {
    if (!this.hasBot(serverId)) throw new Error("Only a bot user that is in the server can look up its members.");
    const get = (route: `/${string}`, query?: URLSearchParams) =>
      within(SEARCH_WITHIN_MS, (signal) => this.#rest.get(route, { query, signal }));
    const query = text.trim();
    if (query === "") return [];
    if (!/^\d{17,19}$/.test(query)) {
      const search = new URLSearchParams({ query, limit: String(MEMBERS_FOUND) });
      return ((await get(Routes.guildMembersSearch(serverId), search)) as APIGuildMember[]).map(memberOf);
    }
    try {
      return [memberOf((await get(Routes.guildMember(serverId, query))) as APIGuildMember)];
    } catch (error) {
      if (hasCode(error, Code.UnknownMember, Code.UnknownUser, Code.InvalidFormBodyOrContentType)) return [];
      throw error;
    }
  }

  async #serverOrigin(interaction: APIGuildInteraction): Promise<Origin> {
    const { id, guild_id: serverId, member } = interaction;
    const [server, channels] = await Promise.all([this.#server(serverId), this.#channels(interaction)]);
    // Everyone holds @everyone, whose id is the server's, though Discord does not list it.
    // Without the bot user the names stay blank, and the ids still decide who is a GM.
    const roles = [...member.roles, serverId].map((id) => ({ id, name: server.roles.get(id)?.name ?? "" }));
    const managesServer = allows(member.permissions, Permission.ManageGuild);
    return {
      id,
      // On Node 20, a field after a spread costs several times as much as one before it.
      actor: { roles, managesServer, ...personOf(member.user, member) },
      place: { serverId, serverName: server.name, ...channels },
    };
  }

  async member(serverId: string, user: APIUser): Promise<Person> {
    return personOf(user, await this.#lookUp<APIGuildMember>(serverId, Routes.guildMember(serverId, user.id)));
  }

  async #server(serverId: string): Promise<Server> {
    // Just after a start, the gateway has given a server's id and nothing else.
    const cached = this.#client.guilds.cache.get(serverId);
    if (cached?.name) return { name: cached.name, roles: cached.roles.cache };
    const fetched = await this.#lookUp<APIGuild>(serverId, Routes.guild(serverId));
    return fetched
      ? { name: fetched.name, roles: new Map(fetched.roles.map((role) => [role.id, role])) }
      : UNKNOWN_SERVER;
  }

  async #channels(interaction: APIGuildInteraction): Promise<Omit<Place, "serverId" | "serverName">> {
    const { channel, guild_id: serverId } = interaction;
    const channelId = channel?.id ?? serverId;
    const given = channel && "parent_id" in channel ? channel.parent_id : undefined;
    const above = given === undefined ? await this.#above(serverId, channelId) : given;
    const parentId = (inThread(interaction) && above) || undefined;
    const category = parentId ? await this.#above(serverId, parentId) : above;
    return { channelId, parentId, categoryId: category ?? undefined, uncertain: category === undefined || undefined };
  }

  /** A channel's category, or a thread's channel: null for none, and undefined when Discord withholds it. */
  async #above(serverId: string, channelId: string): Promise<string | null | undefined> {
    const cached = this.#client.channels.cache.get(channelId);
    const found =
      cached && "parentId" in cached
        ? { parent_id: cached.parentId, flags: cached.flags.bitfield }
        : await this.#lookUp<{ parent_id?: string | null; flags?: number }>(serverId, Routes.channel(channelId));
    return found && (found.parent_id ?? ((found.flags ?? 0) & HIDDEN ? undefined : null));
  }

  async #lookUp<Found>(serverId: string, route: `/${string}`): Promise<Found | undefined> {
    // Discord bans hosts that make many forbidden requests.
    if (!this.hasBot(serverId)) return undefined;
    const found = within(this.#lookUpMs, (signal) => this.#rest.get(route, { signal }));
    return found.catch(() => undefined) as Promise<Found | undefined>;
  }
}
