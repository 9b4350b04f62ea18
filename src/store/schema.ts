import { sql } from "drizzle-orm";
import { customType, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { CheckState } from "../rules/checks.ts";
import type { BalanceKey, OwnCurrency } from "../rules/currency.ts";
import type { Action, Change, Gm, SessionMode, Status } from "../rules/entries.ts";
import type { FightState } from "../rules/initiative.ts";
import type { Game } from "../rules/outcomes.ts";
import type { StoredRollState } from "./old-rolls.ts";
import { aboutOwedCp } from "./owed-cp.ts";

// No key here is a counter of this database: each comes from Discord or counts within a campaign.
// A server's rows can therefore be copied to another database as they are, and its old buttons still work.
// Times are milliseconds since 1970.

const flag = () => integer({ mode: "boolean" }).notNull();
const json = <T>() => text({ mode: "json" }).$type<T>().notNull();
const flagOff = (name: string) => integer(name, { mode: "boolean" }).notNull().default(false);
const campaignId = () =>
  text("campaign_id")
    .notNull()
    .references(() => campaigns.id, { onDelete: "cascade" });

export const campaigns = sqliteTable(
  "campaigns",
  {
    id: text().primaryKey(),
    serverId: text("server_id").notNull(),
    name: text().notNull(),
    favor: flag(),
    pointsOn: integer("points_on", { mode: "boolean" }).notNull(),
    /** Remembered while points are off, since held points still belong to it. */
    pointsSystem: text("points_system"),
    keepD4: integer("keep_d4", { mode: "boolean" }).notNull(),
    gms: json<Gm[]>(),
    lastEntry: integer("last_entry").notNull(),
    historyBytes: integer("history_bytes").notNull(),
    lastActAt: integer("last_act_at").notNull(),
    boardChannelId: text("board_channel_id"),
    boardMessageId: text("board_message_id"),
    /** The last entry that the posted board shows. */
    boardEntry: integer("board_entry"),
    /** The highest number that a session has. */
    lastSession: integer("last_session").notNull().default(0),
    currencies: json<OwnCurrency[]>().default([]),
    game: text().$type<Game>(),
    sessionMode: text("session_mode").$type<SessionMode>().notNull().default("shared"),
    /** The CP at which each level begins. */
    levels: json<number[]>().default([]),
    remindersOff: flagOff("reminders_off"),
  },
  (table) => [index("campaigns_by_server").on(table.serverId)],
);

/** A thread, channel or category that plays a campaign. The server's own id marks its default. */
export const ties = sqliteTable(
  "ties",
  { serverId: text("server_id").notNull(), placeId: text("place_id").notNull(), campaignId: campaignId() },
  (table) => [primaryKey({ columns: [table.serverId, table.placeId] }), index("ties_by_campaign").on(table.campaignId)],
);

export const characters = sqliteTable(
  "characters",
  {
    campaignId: campaignId(),
    number: integer().notNull(),
    userId: text("user_id").notNull(),
    playerName: text("player_name").notNull(),
    name: text().notNull(),
    status: text().$type<Status>().notNull(),
    /** Of a player's characters that are not retired, the one with the highest is current. */
    chosen: integer().notNull(),
    /** Hundredths of a character point, so that sums are exact. */
    cp: integer().notNull(),
    levelGap: integer("level_gap"),
    /** Nobody has named them, so they follow their player's nickname. */
    autoNamed: flagOff("auto_named"),
    /** With sessions by channel: the open session whose roster they are on. */
    session: integer(),
  },
  (table) => [
    primaryKey({ columns: [table.campaignId, table.number] }),
    index("characters_by_player").on(table.campaignId, table.userId),
    index("characters_by_session").on(table.campaignId, table.session).where(sql`session is not null`),
  ],
);

/** What a character holds, or with `POOL` as the holder, the party or the GM. No row means none. */
export const balances = sqliteTable(
  "balances",
  {
    campaignId: campaignId(),
    holder: integer().notNull(),
    key: text().$type<BalanceKey>().notNull(),
    amount: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.campaignId, table.holder, table.key] })],
);

export const sessions = sqliteTable(
  "sessions",
  {
    campaignId: campaignId(),
    number: integer().notNull(),
    title: text(),
    openedAt: integer("opened_at").notNull(),
    endedAt: integer("ended_at"),
    selfOpened: integer("self_opened", { mode: "boolean" }).notNull(),
    reminded: flag(),
    /** Where its part of the ledger begins. */
    firstEntry: integer("first_entry").notNull(),
    /** No entry after this one belongs to it. Null while it is open. */
    lastEntry: integer("last_entry"),
    /** The channel or thread where it began. */
    channelId: text("channel_id").notNull().default(""),
    /** It has seen a roll or a spend. */
    played: flagOff("played"),
    lastActAt: integer("last_act_at").notNull().default(0),
    /** The characters whose players pressed I'm playing, in case a second game splits the table. */
    joined: json<number[]>().default([]),
  },
  (table) => [
    primaryKey({ columns: [table.campaignId, table.number] }),
    index("open_sessions").on(table.campaignId, table.channelId).where(sql`ended_at is null`),
  ],
);

/** The ledger. Play only ever appends to it. */
export const entries = sqliteTable(
  "entries",
  {
    campaignId: campaignId(),
    number: integer().notNull(),
    /** Null for imported entries. One interaction can write several parts, as when an award opens a session. */
    interactionId: text("interaction_id"),
    part: integer().notNull(),
    at: integer().notNull(),
    session: integer(),
    channelId: text("channel_id").notNull(),
    actorId: text("actor_id").notNull(),
    actorName: text("actor_name").notNull(),
    action: text("deed", { mode: "json" }).$type<Action>().notNull(),
    changes: json<Change[]>(),
    undoes: integer(),
  },
  (table) => [
    primaryKey({ columns: [table.campaignId, table.number] }),
    uniqueIndex("entries_by_interaction").on(table.interactionId, table.part),
    uniqueIndex("entries_by_undone").on(table.campaignId, table.undoes).where(sql`undoes is not null`),
    index("entries_about_owed_cp").on(table.campaignId, table.number).where(aboutOwedCp),
  ],
);

export const macros = sqliteTable(
  "macros",
  {
    campaignId: campaignId(),
    character: integer().notNull(),
    name: text().notNull(),
    dice: text().notNull(),
    /** It came from a sheet, so the next import replaces it. */
    imported: flagOff("imported"),
  },
  (table) => [primaryKey({ columns: [table.campaignId, table.character, table.name] })],
);

/** A character's named numbers, such as `dex`. */
export const numbers = sqliteTable(
  "numbers",
  {
    campaignId: campaignId(),
    character: integer().notNull(),
    name: text().notNull(),
    value: integer().notNull(),
    imported: flagOff("imported"),
  },
  (table) => [primaryKey({ columns: [table.campaignId, table.character, table.name] })],
);

/** The GMs' saved rolls for a creature, whose name is stored as `comparable` gives it. */
export const creatureMacros = sqliteTable(
  "creature_macros",
  { campaignId: campaignId(), creature: text().notNull(), name: text().notNull(), dice: text().notNull() },
  (table) => [primaryKey({ columns: [table.campaignId, table.creature, table.name] })],
);

export const rolls = sqliteTable(
  "rolls",
  {
    id: text().primaryKey(),
    serverId: text("server_id").notNull(),
    channelId: text("channel_id").notNull(),
    /** Null where no campaign was played. Not a foreign key, to spare every roll an index. */
    campaignId: text("campaign_id"),
    /** The session whose end closes this roll, or 0 where none does. */
    session: integer().notNull(),
    userId: text("user_id").notNull(),
    /** Null until the roller has one. */
    character: integer(),
    /** Who the message says rolled. */
    name: text().notNull(),
    at: integer().notNull(),
    secret: flag(),
    d20: flag(),
    messageId: text("message_id"),
    state: json<StoredRollState>(),
  },
  (table) => [
    index("rolls_by_player").on(table.serverId, table.userId, table.at),
    index("rolls_by_channel").on(table.serverId, table.channelId, table.at),
  ],
);

const encounter = <State>() => ({
  campaignId: campaignId(),
  /** The entry that began it. */
  number: integer().notNull(),
  channelId: text("channel_id").notNull(),
  /** As on a roll. */
  session: integer().notNull(),
  /** When it last changed. */
  at: integer().notNull(),
  /** The entry that resolved or ended it. Null while it is open. */
  closedBy: integer("closed_by"),
  state: json<State>(),
});

export const checks = sqliteTable("checks", encounter<CheckState>(), (table) => [
  primaryKey({ columns: [table.campaignId, table.number] }),
  index("checks_by_channel").on(table.campaignId, table.channelId, table.number),
]);

export const fights = sqliteTable("fights", encounter<FightState>(), (table) => [
  primaryKey({ columns: [table.campaignId, table.number] }),
  index("fights_by_channel").on(table.campaignId, table.channelId, table.number),
]);

/** The Discord message that shows one page of a check or a fight. */
export const liveMessages = sqliteTable(
  "live_messages",
  {
    serverId: text("server_id").notNull(),
    key: text().notNull(),
    messageId: text("message_id").notNull(),
    at: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.serverId, table.key] })],
);

/** A question waiting for its answer. Answering deletes the row, so a second click finds nothing. */
export const prompts = sqliteTable(
  "prompts",
  {
    id: text().primaryKey(),
    serverId: text("server_id").notNull(),
    userId: text("user_id").notNull(),
    at: integer().notNull(),
    state: json<unknown>(),
  },
  (table) => [index("prompts_by_player").on(table.serverId, table.userId)],
);

/** A checked export waiting for Confirm: one for each person on a server. */
export const uploads = sqliteTable(
  "uploads",
  {
    serverId: text("server_id").notNull(),
    userId: text("user_id").notNull(),
    id: text().notNull(),
    at: integer().notNull(),
    archive: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.serverId, table.userId] })],
);

const snowflake = customType<{ data: bigint }>({ dataType: () => "integer" });

/** Interactions already handled, refused ones included, since Discord can deliver one twice. */
export const receipts = sqliteTable("receipts", { id: snowflake().primaryKey(), at: integer().notNull() });

/** Servers that removed the bot, and when. */
export const departures = sqliteTable("departures", {
  serverId: text("server_id").primaryKey(),
  at: integer().notNull(),
});

/** People whose erasure has begun, so that one which a stop interrupts is finished at the next start. */
export const erasures = sqliteTable(
  "erasures",
  { serverId: text("server_id").notNull(), userId: text("user_id").notNull() },
  (table) => [primaryKey({ columns: [table.serverId, table.userId] })],
);
