import { RESTJSONErrorCodes as Code, MessageFlags, PermissionFlagsBits as Permission } from "discord.js";
import type { Reply } from "../bot/reply.ts";
import { toPng } from "../core/chart.ts";
import type { Message } from "../core/message.ts";
import type { Api } from "./api.ts";
import type { BoardKeeper } from "./board.ts";
import { post, rewrite } from "./channels.ts";
import { hasCode, isFiltered, isForbidden } from "./errors.ts";
import { allows, missingToPost } from "./permissions.ts";
import type { Redraws } from "./redraws.ts";
import { edit, isAboutContent, type Responder, type Sent } from "./responder.ts";

export interface Couriers {
  api: Api;
  keeper: BoardKeeper;
  redraws: Redraws;
}

/** Holds nothing that a user wrote, which may be what Discord objected to. */
function apology(error: unknown, saved: boolean): string {
  let cause = "Discord wouldn't take my reply.";
  if (isFiltered(error)) cause = "This server's AutoMod blocked my reply, perhaps for a name, label or reason in it.";
  else if (isForbidden(error)) cause = "I'm missing a permission here, probably **Attach Files**.";
  else if (hasCode(error, Code.RequestEntityTooLarge, Code.FileUploadedExceedsMaximumSize)) {
    cause = "The file is too big for this server.";
  }
  return saved ? `That counted, but I can't show it. ${cause}` : cause;
}

/** Gets one interaction's Reply to the table by whichever route still works. Never rejects. */
export class Delivery {
  /** Whatever went wrong on the way, for the log. */
  readonly troubles: unknown[] = [];
  readonly #couriers: Couriers;
  readonly #responder: Responder;
  readonly #channelId: string;
  readonly #saved: boolean;
  #announced = 0;

  constructor(couriers: Couriers, responder: Responder, channelId: string, saved: boolean) {
    this.#couriers = couriers;
    this.#responder = responder;
    this.#channelId = channelId;
    this.#saved = saved;
  }

  async send(reply: Reply): Promise<void> {
    const { update, later, postBoard, redraws = [], staleBoards = [] } = reply;
    const shown: [Message, Sent | undefined][] = [];
    let { messages } = reply;
    if (update?.key) this.#couriers.redraws.claim(update.key);
    const claimed = redraws.map((redraw) => [redraw, this.#couriers.redraws.claim(redraw.message.key)] as const);
    if (update) shown.push([update, await this.#update(update)]);
    if (postBoard) {
      await this.#try(this.#responder.wait(true));
      const problem = await this.#couriers.keeper.post(postBoard, this.#responder.interaction, this.#channelId);
      if (problem) messages = [{ text: problem, private: true }];
    }
    for (const message of messages) shown.push([message, await this.#send(message)]);
    if (later) {
      await this.#try(this.#responder.wait(true));
      const rest = await later();
      if (rest.error) this.troubles.push(rest.error);
      await this.send(rest);
    }
    if (this.#responder.owed) {
      const text = this.troubles.length === 0 ? "Done." : apology(this.troubles[0], this.#saved);
      await this.#try(this.#responder.send({ text, private: true }));
    }
    for (const board of staleBoards) {
      this.#couriers.keeper.refresh(board, (text) => this.#responder.send({ text, private: true }));
    }
    for (const [redraw, claim] of claimed) await this.#try(this.#couriers.redraws.apply(redraw, claim));
    for (const [message, sent] of shown) {
      if (sent && message.pictures?.length) await this.#try(this.#illustrate(message, sent));
    }
  }

  async #try(work: Promise<unknown>): Promise<void> {
    await work.catch((error) => this.troubles.push(error));
  }

  #remember({ key }: Message, sent: Sent): Sent {
    if (key) this.#couriers.redraws.remember(key, sent);
    return sent;
  }

  async #update(message: Message): Promise<Sent | undefined> {
    try {
      return this.#remember(message, await this.#responder.update(message));
    } catch (error) {
      this.troubles.push(error);
      const { message: pressed, app_permissions: permissions } = this.#responder.interaction;
      const isPublic = pressed && !((pressed.flags ?? 0) & MessageFlags.Ephemeral);
      if (isAboutContent(error)) {
        await this.#try(this.#responder.send({ text: apology(error, this.#saved), private: true }));
      } else if (this.#saved && isPublic && allows(permissions, Permission.ViewChannel)) {
        await this.#try(
          rewrite(this.#couriers.api.bot, { channelId: this.#channelId, messageId: pressed.id }, message),
        );
      }
      return undefined;
    }
  }

  async #send(message: Message): Promise<Sent | undefined> {
    try {
      return this.#remember(message, await this.#responder.send(message));
    } catch (error) {
      this.troubles.push(error);
      const isNews = this.#saved && !message.private;
      if (isAboutContent(error)) {
        await this.#try(this.#responder.send({ text: apology(error, this.#saved), private: !isNews }));
      } else if (isNews && missingToPost(this.#responder.interaction).length === 0) {
        const nonce = `${this.#responder.interaction.id}-${this.#announced++}`;
        await this.#try(post(this.#couriers.api.bot, this.#channelId, message, nonce));
      }
      return undefined;
    }
  }

  async #illustrate(message: Message, sent: Sent): Promise<void> {
    const { pictures = [], files = [] } = message;
    if (!allows(this.#responder.interaction.app_permissions, Permission.AttachFiles)) return;
    const drawn = await Promise.all(pictures.map(async (picture) => ({ ...picture, data: await toPng(picture.svg) })));
    await edit(this.#couriers.api, sent, { ...message, files: [...files, ...drawn] });
  }
}
