import type { Message, Picture } from "../core/message.ts";
import type { Board, BoardId, Posting } from "../store/boards.ts";
import type { Declaration } from "./declaration.ts";
import type { Result, Suggestion } from "./reply.ts";
import type { Origin, Request, Typing } from "./request.ts";

/** The whole game, as Discord and the terminal see it. */
export interface Bot {
  readonly commands: readonly Declaration[];
  /** Descriptions of the commands that have subcommands, such as "favor". */
  readonly groups: Readonly<Record<string, string>>;
  /** Resolves after the commit, and never rejects. */
  handle(request: Request): Promise<Result>;
  /** At most 25 suggestions. */
  suggest(typing: Typing): Suggestion[];
  /** The board as it should look now, or undefined when its campaign is gone. */
  drawBoard(id: BoardId): (Board & { message: Message }) | undefined;
  /** A picture as a PNG. Rejects when there is too much slow work waiting, and the picture is then left out. */
  draw(picture: Picture, origin: Origin): Promise<Uint8Array>;
  /** Records where the live message with this key now is. Never rejects. */
  notePosted(serverId: string, key: string, posting: Posting): Promise<void>;
  /** Finishes the work that a stop interrupted, such as an erasure. */
  resume(): Promise<void>;
  /** Ends the worker threads. */
  close(): Promise<void>;
  /** Takes Discord's ids for the top-level commands, so that replies can make them clickable. */
  linkCommands(ids: ReadonlyMap<string, string>): void;
}
