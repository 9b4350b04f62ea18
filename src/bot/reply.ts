import type { Form, Message } from "../core/message.ts";
import type { BoardId } from "../store/boards.ts";
import type { AnyCall } from "./request.ts";

/** Whatever a reply announces is already on disk. */
export interface Reply {
  /** Replaces the message whose button was pressed, and keeps its visibility. Sent first. */
  update?: Message;
  /** New messages, in order. */
  messages: Message[];
  redraws?: Redraw[];
  /** Opens a form. The reply then has nothing else. */
  form?: Form;
  /** Slow work, after the messages: show a private wait, then answer with what this gives. It never rejects. */
  later?: () => Promise<Reply>;
  /** The wait that `later` shows is public, since its answer will be. */
  laterIsPublic?: boolean;
  /** `later` will replace the pressed message, so no wait is shown beside it. */
  laterUpdates?: boolean;
  /** To be called once this reply's files have gone out or been given up, which makes room for more. */
  sent?: () => void;
  /** To be called if a message could not be sent. It withdraws the question, so that `/answer` cannot confirm it unseen. */
  lost?: () => Promise<void>;
  /** For the runner alone: the call to go on with, whose reply takes this one's place. */
  next?: AnyCall;
  /** Post and pin this board in the channel. `messages` then says, privately, that it is up. */
  postBoard?: BoardId;
  /** Boards that are now out of date. */
  staleBoards?: BoardId[];
  /** What went wrong on our side, for the log. */
  error?: unknown;
}

/**
 * A new look for an earlier message. It is best effort, since the reply says the same.
 * A `live` message is the exception: where the old one cannot be edited, it is posted anew.
 */
export interface Redraw {
  message: Message & { key: string };
  channelId: string;
  /** Known for a live message, and for a public one that someone has pressed a button on. */
  messageId?: string | undefined;
}

export interface Result extends Reply {
  /** A `duplicate` was answered before, and an `expired` request can no longer be. Neither has anything to send. */
  outcome: "done" | "asked" | "refused" | "failed" | "duplicate" | "expired";
  /** The command's or button's name, free of users' text, for the log. */
  name: string;
  /** Something that the table must hear of was saved. */
  saved?: boolean;
}

export interface Suggestion {
  /** Plain text, 1 to 100 characters. */
  label: string;
  value: string | number;
}
