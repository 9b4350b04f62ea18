import { once } from "node:events";
import type { REST } from "@discordjs/rest";
import {
  type APIGuild,
  type APIGuildInteraction,
  type APIGuildMember,
  type APIUser,
  type Client,
  PermissionFlagsBits as Permission,
  Routes,
} from "discord.js";
import type { Origin } from "../bot/request.ts";
import type { Person, Place } from "../core/people.ts";
import { allows, inThread } from "./permissions.ts";

/** A look-up comes out of the three seconds to answer, and one interaction can need two. */
const LOOK_UP_MS = 800;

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

/** Finds what an interaction leaves out: the names of servers and roles, a thread's category, an author's nickname. */
export class Directory {
  readonly #client: Client;
  readonly #rest: REST;

  constructor(client: Client, rest: REST) {
    this.#client = client;
    this.#rest = rest;
  }

  async originOf(interaction: APIGuildInteraction): Promise<Origin> {
    const { id, guild_id: serverId, member } = interaction;
    const [server, channels] = await Promise.all([this.#server(serverId), this.#channels(interaction)]);
    // Everyone holds @everyone, whose id is the server's, though Discord does not list it.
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
    // A server can add the commands without the bot, and Discord bans hosts that make many forbidden requests.
    if (!this.#client.guilds.cache.has(serverId)) return undefined;
    // The library sleeps through a rate limit whatever the signal says, hence the race.
    const signal = AbortSignal.timeout(LOOK_UP_MS);
    const found = this.#rest.get(route, { signal }).catch(() => undefined) as Promise<Found | undefined>;
    return Promise.race([found, once(signal, "abort").then(() => undefined)]);
  }
}
