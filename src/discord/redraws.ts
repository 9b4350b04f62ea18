import { LimitedCollection, Routes } from "discord.js";
import type { Redraw } from "../bot/reply.ts";
import type { Message } from "../core/message.ts";
import type { Api } from "./api.ts";
import { edit, editInChannel, type Sent, TOKEN_LIFE_MS } from "./messages.ts";
import { payloadOf } from "./payloads.ts";

const REMEMBERED = 10_000;

/** Edits earlier messages, such as a roll after a spend: by the token that sent them, or else through their channel. */
export class Redraws {
  readonly #api: Api;
  readonly #recent = new LimitedCollection<string, { sent: Sent; until: number }>({ maxSize: REMEMBERED });
  readonly #newest = new LimitedCollection<string, number>({ maxSize: REMEMBERED });
  /** The last edit of each message that has not finished. */
  readonly #edits = new Map<string, Promise<void>>();
  #versions = 0;

  constructor(api: Api) {
    this.#api = api;
  }

  remember(key: string, sent: Sent): void {
    this.#recent.set(key, { sent, until: Date.now() + TOKEN_LIFE_MS });
  }

  /** Numbers a message's new content as soon as it is decided, since replies can go out in another order. */
  nextVersion(key: string): number {
    this.#newest.set(key, ++this.#versions);
    return this.#versions;
  }

  /** Edits of one message go one at a time, and one is skipped when there is a newer version that it would overwrite. */
  async apply(redraw: Redraw, version: number, hasBot: boolean): Promise<void> {
    const { key } = redraw.message;
    const start = () => this.#redraw(redraw, version, hasBot);
    const last = this.#edits.get(key)?.then(start, start) ?? start();
    this.#edits.set(key, last);
    try {
      await last;
    } finally {
      if (this.#edits.get(key) === last) this.#edits.delete(key);
    }
  }

  async #edit(sent: Sent, message: Message): Promise<void> {
    if ("token" in sent && !message.files?.length) {
      const route = Routes.webhookMessage(sent.applicationId, sent.token, sent.target);
      if (await this.#api.tryEdit(route, payloadOf(message).body)) return;
    }
    await edit(this.#api, sent, message);
  }

  async #redraw({ message, channelId, messageId }: Redraw, version: number, hasBot: boolean): Promise<void> {
    if ((this.#newest.get(message.key) ?? 0) > version) return;
    const known = this.#recent.get(message.key);
    const posting = hasBot && messageId && !message.private && { channelId, messageId };
    if (known && Date.now() < known.until) {
      try {
        return await this.#edit(known.sent, message);
      } catch (error) {
        this.#recent.delete(message.key);
        if (!posting) throw error;
      }
    }
    if (posting) await editInChannel(this.#api.bot, posting, message);
  }
}
