import {
  type APIInteraction,
  Client,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  type GatewayGuildCreateDispatchData,
  type GatewayGuildDeleteDispatchData,
  GatewayIntentBits,
  type GatewayReadyDispatchData,
  type GuildMember,
  Options,
  type User,
  WebSocketShardEvents,
} from "discord.js";
import type { Logger } from "pino";
import type { Shards } from "../store/shards.ts";
import { BAD_TOKEN, ConnectError } from "./application.ts";
import { loggable } from "./errors.ts";
import { type Relogin, throttlerFor } from "./logins.ts";

/** Is told which servers the bot user is in. */
export interface Servers {
  /** Every server on these shards, unavailable ones included. Called whenever a shard starts a new session. */
  present(serverIds: string[], shards: Shards): void;
  joined(serverId: string): void;
  /** Never called for an outage. */
  removed(serverId: string): void;
}

/** A client that remembers servers, their roles and their channels, and nothing that grows with use. */
export function createClient(apiUrl: string | undefined, shards: Shards | undefined, relogin: Relogin): Client {
  const onlyItself = { maxSize: 0, keepOverLimit: ({ id, client }: User | GuildMember) => id === client.user.id };
  return new Client({
    intents: [GatewayIntentBits.Guilds],
    ...(shards ? { shards: shards.ids, shardCount: shards.count } : { shards: "auto" }),
    rest: apiUrl ? { api: apiUrl } : {},
    ws: { buildIdentifyThrottler: (manager) => throttlerFor(manager, relogin) },
    makeCache: Options.cacheWithLimits({
      GuildEmojiManager: 0,
      GuildMemberManager: onlyItself,
      GuildScheduledEventManager: 0,
      GuildStickerManager: 0,
      MessageManager: 0,
      PresenceManager: 0,
      StageInstanceManager: 0,
      ThreadMemberManager: 0,
      UserManager: onlyItself,
      VoiceStateManager: 0,
    }),
  });
}

/** Reads the raw packets, since discord.js holds its own event back until every server has loaded. Gives a way to stop. */
export function takeInteractions(client: Client, take: (interaction: APIInteraction) => void): () => void {
  function onPacket(packet: { t: string | null; d: unknown }): void {
    if (packet.t !== GatewayDispatchEvents.InteractionCreate) return;
    // Without its name, discord.js skips the packet instead of building objects that nothing uses.
    packet.t = null;
    take(packet.d as APIInteraction);
  }
  client.on(Events.Raw, onPacket);
  return () => void client.off(Events.Raw, onPacket);
}

/** Reads the raw events: discord.js misses joins before it is ready, and removals between two sessions. */
export function watchServers(client: Client, servers: Servers, log: Logger): void {
  const byShard = new Map<number, Set<string>>();
  function on<Data>(event: GatewayDispatchEvents, listener: (data: Data, shardId: number) => void): void {
    client.ws.on(event, (data, shardId) => {
      try {
        listener(data, shardId);
      } catch (error) {
        // A throw would also keep the event from discord.js.
        log.error({ event, error: loggable(error) }, "could not record a change of servers");
      }
    });
  }
  on<GatewayReadyDispatchData>(GatewayDispatchEvents.Ready, ({ guilds }, shardId) => {
    const ids = guilds.map(({ id }) => id);
    byShard.set(shardId, new Set(ids));
    servers.present(ids, { ids: [shardId], count: client.options.shardCount ?? 1 });
  });
  on<GatewayGuildCreateDispatchData>(GatewayDispatchEvents.GuildCreate, ({ id }, shardId) => {
    if (byShard.get(shardId)?.has(id)) return;
    byShard.get(shardId)?.add(id);
    servers.joined(id);
  });
  on<GatewayGuildDeleteDispatchData>(GatewayDispatchEvents.GuildDelete, ({ id, unavailable }, shardId) => {
    if (unavailable) return;
    byShard.get(shardId)?.delete(id);
    servers.removed(id);
  });
}

const FATAL_CLOSES: Record<number, string> = {
  [GatewayCloseCodes.AuthenticationFailed]: BAD_TOKEN,
  [GatewayCloseCodes.InvalidShard]:
    "Discord does not accept these shards: correct SHARD_IDS and SHARD_COUNT, or remove both to shard automatically.",
  [GatewayCloseCodes.ShardingRequired]:
    "The bot is in too many servers for its shards: raise SHARD_COUNT, or start it again without one to shard automatically.",
};

/**
 * Reports a close that discord.js will not recover from, and gives the shards that are down. A shard stays in that set
 * while it replays what it missed; its `status` in discord.js turns ready too early for that.
 */
export function watchGateway(client: Client, log: Logger, end: (error: ConnectError) => void): ReadonlySet<number> {
  const down = new Set<number>();
  const up = (_: unknown, shard: number) => down.delete(shard) && log.info({ shard }, "gateway is back");
  client.ws.on(GatewayDispatchEvents.Resumed, up).on(GatewayDispatchEvents.Ready, up);
  client.on(Events.ShardReconnecting, (shard) => {
    // discord.js tries twice a second for as long as the network is down.
    if (!down.has(shard)) log.warn({ shard }, "gateway dropped; reconnecting");
    down.add(shard);
  });
  // discord.js turns ready only as a shard announces that it has loaded, and not if another was resuming just then.
  client.on(Events.ShardResume, (shard) => {
    if (!client.isReady()) client.ws.shards.get(shard)?.emit(WebSocketShardEvents.AllReady);
  });
  client.on(Events.ShardError, (error, shard) => log.debug({ shard, error: loggable(error) }, "gateway error"));
  client.on(Events.ShardDisconnect, ({ code }, shard) => {
    down.add(shard);
    const unknown = `Discord closed the connection for good (code ${code}): update favor-bot and start it again.`;
    end(new ConnectError(FATAL_CLOSES[code] ?? unknown));
  });
  return down;
}
