import type { Bot } from "../bot/bot.ts";
import type { Reply } from "../bot/reply.ts";
import type { Request } from "../bot/request.ts";
import type { Message } from "../core/message.ts";
import type { BoardId, Boards } from "../store/boards.ts";
import type { Controls, Shown } from "./controls.ts";
import { nextId } from "./ids.ts";
import type { Screen } from "./screen.ts";

export interface ChatParts {
  bot: Bot;
  boards: Boards;
  controls: Controls;
  screen: Screen;
}

/** Does with a reply what Discord would. A terminal cannot edit, so a message that changes is printed again. */
export class Chat {
  readonly #parts: ChatParts;
  /** The boards posted since the table opened, by campaign. */
  readonly #pinned = new Map<string, Shown>();

  constructor(parts: ChatParts) {
    this.#parts = parts;
  }

  /** `pressed` is the message that the request's button is on. */
  async send(request: Request, pressed?: Shown): Promise<void> {
    await this.#deliver(await this.#parts.bot.handle(request), request, pressed);
  }

  async #deliver(reply: Reply, request: Request, pressed: Shown | undefined): Promise<void> {
    if (reply.update) {
      await this.#show(reply.update, pressed ?? this.#post(request, reply.update.private), "updated");
    }
    if (reply.postBoard) {
      const board = this.#post(request, false);
      this.#pinned.set(reply.postBoard.campaignId, board);
      await this.#showBoard(reply.postBoard, board, "board, pinned");
    }
    for (const message of reply.messages) await this.#show(message, this.#post(request, message.private));
    for (const { message } of reply.redraws ?? []) {
      const earlier = this.#parts.controls.withKey(message.key);
      if (earlier) await this.#show(message, earlier, "earlier message, updated");
    }
    if (reply.error) this.#parts.screen.warn(String(reply.error));
    for (const id of reply.staleBoards ?? []) {
      const board = this.#pinned.get(id.campaignId);
      if (board && id.campaignId !== reply.postBoard?.campaignId) await this.#showBoard(id, board, "board, updated");
    }
    if (reply.later) await this.#deliver(await reply.later(), request, pressed);
  }

  #post({ place, actor }: Request, isPrivate: boolean | undefined): Shown {
    const shown = { id: nextId(), place, owner: isPrivate ? actor : undefined, key: undefined, controls: [] };
    this.#parts.controls.add(shown);
    return shown;
  }

  async #show(message: Message, shown: Shown, remark?: string): Promise<void> {
    this.#parts.controls.dress(shown, message);
    await this.#parts.screen.message(message, shown, remark);
  }

  async #showBoard(id: BoardId, shown: Shown, remark: string): Promise<void> {
    const board = this.#parts.bot.drawBoard(id);
    if (!board) return;
    await this.#show(board.message, shown, remark);
    this.#parts.boards.shown(id, { channelId: shown.place.channelId, messageId: shown.id }, board.entry);
  }
}
