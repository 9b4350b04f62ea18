import { LimitedCollection } from "discord.js";
import type { Redraw } from "../bot/reply.ts";
import type { Api } from "./api.ts";
import { edit, editInChannel, type Sent, TOKEN_LIFE_MS } from "./messages.ts";

const REMEMBERED = 10_000;

/** Edits earlier messages, such as a roll after a spend: by the token that sent them, or else through their channel. */
export class Redraws {
  readonly #api: Api;
  readonly #recent = new LimitedCollection<string, { sent: Sent; until: number }>({ maxSize: REMEMBERED });
  readonly #newest = new LimitedCollection<string, number>({ maxSize: REMEMBERED });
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

  /** Does nothing when there is a newer version, which this one would overwrite. */
  async apply({ message, channelId, messageId }: Redraw, version: number, hasBot: boolean): Promise<void> {
    if ((this.#newest.get(message.key) ?? 0) > version) return;
    const known = this.#recent.get(message.key);
    const posting = hasBot && messageId && !message.private && { channelId, messageId };
    if (known && Date.now() < known.until) {
      try {
        await edit(this.#api, known.sent, message);
        return;
      } catch (error) {
        this.#recent.delete(message.key);
        if (!posting) throw error;
      }
    }
    if (posting) await editInChannel(this.#api.bot, posting, message);
  }
}
