import type { REST } from "@discordjs/rest";
import { type APIInteraction, RESTJSONErrorCodes as Code, PermissionFlagsBits as Permission, Routes } from "discord.js";
import type { Logger } from "pino";
import type { Bot } from "../bot/bot.ts";
import type { BoardId, Boards, Posting } from "../store/boards.ts";
import { inviteUrlOf } from "./application.ts";
import { hasCode, isFiltered, isForbidden, isRejection, loggable } from "./errors.ts";
import { editInChannel, post } from "./messages.ts";
import { allows, inThread, missingToPost } from "./permissions.ts";

const RETRY_MS = 30_000;

const AGAIN = "A GM can put up a new one with `/party board`.";
const IN_THREAD = "📌 The board is up, but it stops updating when this thread closes. It lasts best in a text channel.";
const NOT_IN_THREAD = "I have no access to this thread. Mention me in it to let me in, then try again.";
const UNPINNED = "The board is up and will stay current, but I couldn't pin it";

/** Says something privately to whoever last changed the campaign. */
export type Tell = (text: string) => Promise<unknown>;

interface Pending {
  changed: boolean;
  tell: Tell | undefined;
  timer?: NodeJS.Timeout;
}

function cannotPost(missing: string[]): string {
  const names = missing.map((name) => `**${name}**`).join(" and ");
  return `I can't post the board here without permission: I need ${names}. Once a server admin allows that, try again.`;
}

function needsBot({ application_id: id }: APIInteraction): string {
  const invite = `A server admin can [add me](<${inviteUrlOf(id)}>), and your campaign stays as it is.`;
  return `This server has my commands, but I'm not a member, so I can't keep a board here. ${invite} Until then, \`/party show\` shows the same.`;
}

/** Why a board can never be edited again, if that is so. */
function lastingFault(error: unknown, { channelId }: Posting): string | undefined {
  const stopped = `The party board in <#${channelId}> has stopped updating`;
  if (hasCode(error, Code.UnknownMessage)) return `The party board was deleted. ${AGAIN}`;
  if (hasCode(error, Code.UnknownChannel)) return `The party board's channel was deleted. ${AGAIN}`;
  if (isForbidden(error)) return `${stopped}: I need the **View Channel** permission there. ${AGAIN}`;
  if (isFiltered(error)) return `${stopped}: this server's AutoMod blocks a name on it. ${AGAIN}`;
  if (hasCode(error, Code.InvalidActionOnArchivedThread, Code.ThreadLocked)) {
    return `${stopped}: its thread is closed. ${AGAIN} It lasts best in a text channel.`;
  }
  return undefined;
}

/** Posts each campaign's board and keeps it current. Its edits never delay a reply. */
export class BoardKeeper {
  readonly #bot: Bot;
  readonly #boards: Boards;
  readonly #rest: REST;
  readonly #log: Logger;
  readonly #pending = new Map<string, Pending>();
  readonly #gatherMs: number;
  /** The last write about each campaign's board that has not committed yet. */
  readonly #writes = new Map<string, Promise<unknown>>();
  #stopped = false;

  constructor(bot: Bot, boards: Boards, rest: REST, log: Logger, gatherMs: number) {
    this.#gatherMs = gatherMs;
    this.#bot = bot;
    this.#boards = boards;
    this.#rest = rest;
    this.#log = log;
  }

  /** Posts and pins a board. If anything went wrong, it returns a message that explains. Never rejects. */
  async post(
    id: BoardId,
    interaction: APIInteraction,
    channelId: string,
    hasBot: boolean,
  ): Promise<string | undefined> {
    if (!hasBot) return needsBot(interaction);
    const missing = missingToPost(interaction);
    if (missing.length > 0) return cannotPost(missing);
    try {
      const board = this.#bot.drawBoard(id);
      if (!board) return "That campaign is gone, so it has no board.";
      const posting = await post(this.#rest, channelId, board.message, interaction.id);
      await this.#inOrder(id, () => this.#adopt(id, posting, board.entry));
      return (await this.#pin(posting, interaction)) ?? (inThread(interaction) ? IN_THREAD : undefined);
    } catch (error) {
      this.#warn(error, "could not post a board");
      if (isForbidden(error) && inThread(interaction)) return NOT_IN_THREAD;
      if (isForbidden(error)) return cannotPost(["View Channel", "Send Messages"]);
      if (isFiltered(error)) return "This server's AutoMod blocked the board, perhaps for a name on it.";
      return "I couldn't put the board up just now. Please try again in a moment.";
    }
  }

  refresh(id: BoardId, tell?: Tell): void {
    const pending = this.#pending.get(id.campaignId);
    if (pending) {
      pending.changed = true;
      pending.tell = tell ?? pending.tell;
    } else {
      this.#schedule(id, { changed: true, tell }, this.#gatherMs);
    }
  }

  /** Catches up on the edits that a stop or a crash cut short. */
  recover(): void {
    for (const id of this.#boards.stale()) this.refresh(id);
  }

  /** After this the store is left alone, so that it can be closed. */
  stop(): void {
    this.#stopped = true;
    for (const { timer } of this.#pending.values()) clearTimeout(timer);
  }

  /** A write may wait for a lock. Each starts after the one before has committed, so it reads what that one wrote. */
  #inOrder(id: BoardId, write: () => unknown): Promise<unknown> {
    const last = Promise.allSettled([this.#writes.get(id.campaignId)]).then(write);
    this.#writes.set(id.campaignId, last);
    return last.finally(() => this.#writes.get(id.campaignId) === last && this.#writes.delete(id.campaignId));
  }

  /** Makes a new posting the campaign's board. If that cannot be saved it would never update, so it is removed. */
  async #adopt(id: BoardId, posting: Posting, entry: number): Promise<void> {
    // Another GM may have posted a board while Discord was answering.
    const former = this.#bot.drawBoard(id)?.posting;
    try {
      await this.#boards.shown(id, posting, entry);
    } catch (error) {
      this.#remove(posting);
      throw error;
    }
    if (former) this.#remove(former);
    if (this.#bot.drawBoard(id)?.entry !== entry) this.refresh(id);
  }

  #schedule(id: BoardId, pending: Pending, delay: number): void {
    if (this.#stopped) return;
    this.#pending.set(id.campaignId, pending);
    pending.timer = setTimeout(async () => {
      pending.changed = false;
      try {
        await this.#edit(id, pending);
      } catch (error) {
        this.#warn(error, "could not update a board");
        if (!isRejection(error)) return this.#schedule(id, pending, RETRY_MS);
      }
      if (pending.changed) this.#schedule(id, pending, this.#gatherMs);
      else this.#pending.delete(id.campaignId);
    }, delay);
  }

  async #edit(id: BoardId, pending: Pending): Promise<void> {
    const board = this.#bot.drawBoard(id);
    if (!board?.posting) return;
    const { posting } = board;
    const isCurrent = () => !this.#stopped && this.#bot.drawBoard(id)?.posting?.messageId === posting.messageId;
    try {
      await editInChannel(this.#rest, posting, board.message);
      await this.#inOrder(id, () => isCurrent() && this.#boards.shown(id, posting, board.entry));
    } catch (error) {
      const fault = lastingFault(error, posting);
      if (!fault) throw error;
      if (!isCurrent()) return;
      const where = hasCode(error, Code.UnknownMessage) ? posting : undefined;
      // With nobody to tell, as after a restart, the board is kept until the next change brings someone.
      if (!(await this.#say(fault, where, pending.tell))) return;
      await this.#inOrder(id, () => isCurrent() && this.#boards.forget(id));
    }
  }

  /** Posts a notice where the board was, or else sends it in private. Returns whether either worked. */
  async #say(text: string, where: Posting | undefined, tell: Tell | undefined): Promise<boolean> {
    const heard = (saying: Promise<unknown> | undefined) =>
      saying?.then(
        () => true,
        () => false,
      ) ?? false;
    return (await heard(where && post(this.#rest, where.channelId, { text }, where.messageId))) || heard(tell?.(text));
  }

  async #pin({ channelId, messageId }: Posting, { app_permissions }: APIInteraction): Promise<string | undefined> {
    const forbidden = `${UNPINNED}: I need the **Pin Messages** permission. You can pin it yourself.`;
    if (!allows(app_permissions, Permission.PinMessages)) return forbidden;
    try {
      await this.#rest.put(Routes.channelMessagesPin(channelId, messageId));
      return undefined;
    } catch (error) {
      this.#warn(error, "could not pin a board");
      if (hasCode(error, Code.MaximumNumberOfPinsReachedForTheChannel))
        return `${UNPINNED}: this channel's pins are full.`;
      return isForbidden(error) ? forbidden : `${UNPINNED}. You can pin it yourself.`;
    }
  }

  /** A former board would go on showing old dice. Deleting it also unpins it, and needs no permission. */
  #remove({ channelId, messageId }: Posting): void {
    this.#rest
      .delete(Routes.channelMessage(channelId, messageId))
      .catch((error) => this.#warn(error, "could not remove a former board"));
  }

  #warn(error: unknown, what: string): void {
    this.#log.warn({ error: loggable(error) }, what);
  }
}
