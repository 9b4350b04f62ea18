/**
 * Keeps a live message, such as a check, showing its newest content.
 *
 * Each press on the message is answered by replacing it, and Discord may apply those answers in any order. So when
 * writes overlap, we assume that the oldest of them won, and correct it with one edit once they have all landed.
 * Twenty presses at once cost twenty answers, which have no rate limit, and a single edit.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { LimitedCollection } from "discord.js";
import type { Message } from "../core/message.ts";
import type { Posting } from "../store/boards.ts";
import { type Answer, type Sent, TOKEN_LIFE_MS } from "./messages.ts";

const REMEMBERED = 10_000;

/** Reports the end of one write: whether its content reached the message. */
export type EndWrite = (landed: boolean) => void;

export class LiveMessage {
  readonly key: string;
  /** The newest content. */
  content: Message = { text: "" };
  /** Where the message is, if it has been posted. */
  posting: Posting | undefined;
  /** The copy that was left behind when the message was last posted again. */
  oldCopyId: string | undefined;
  readonly #editGapMs: number;
  #answer: { sent: Answer; until: number } | undefined;
  #version = 0;
  /** The oldest version that people may be seeing. */
  #shown = 0;
  #oldestWritten = Number.POSITIVE_INFINITY;
  readonly #writes = new Set<Promise<void>>();
  #edits: Promise<unknown> = Promise.resolve();
  #nextEditAt = 0;

  constructor(key: string, editGapMs: number) {
    this.key = key;
    this.#editGapMs = editGapMs;
  }

  /** The latest answer that wrote the message, while its token lives. */
  get answer(): Answer | undefined {
    return this.#answer && Date.now() < this.#answer.until ? this.#answer.sent : undefined;
  }

  get isBeingWritten(): boolean {
    return this.#writes.size > 0;
  }

  change(content: Message): void {
    this.content = content;
    this.#version++;
  }

  /** Records where the message is now. Returns whether it has moved. */
  sentTo(posting: Posting, sent: Sent): boolean {
    const moved = posting.messageId !== this.posting?.messageId;
    if (moved) this.oldCopyId = this.posting?.messageId;
    this.posting = posting;
    this.#answer = "token" in sent ? { sent, until: Date.now() + TOKEN_LIFE_MS } : undefined;
    return moved;
  }

  forgetAnswer(): void {
    this.#answer = undefined;
  }

  /** Announces that `content`, as it is now, is about to be sent. */
  beginWrite(): EndWrite {
    const version = this.#version;
    let resolve = () => {};
    const write = new Promise<void>((done) => {
      resolve = done;
    });
    this.#writes.add(write);
    return (landed) => {
      this.#writes.delete(write);
      this.#oldestWritten = Math.min(this.#oldestWritten, landed ? version : 0);
      if (!this.isBeingWritten) {
        this.#shown = this.#oldestWritten;
        this.#oldestWritten = Number.POSITIVE_INFINITY;
      }
      resolve();
    };
  }

  /** Calls `write` with the newest content, unless another write shows the present content first. It must not reject. */
  bringUpToDate(write: (content: Message) => Promise<boolean>): Promise<void> {
    const wanted = this.#version;
    const edit = this.#edits.then(async () => {
      for (;;) {
        while (this.isBeingWritten) await Promise.all(this.#writes);
        if (this.#shown >= wanted) return;
        const pause = this.#nextEditAt - performance.now();
        if (pause <= 0) break;
        await sleep(pause);
      }
      const endWrite = this.beginWrite();
      endWrite(await write(this.content));
      this.#nextEditAt = performance.now() + this.#editGapMs;
    });
    this.#edits = edit;
    return edit;
  }
}

/** The live messages that this process has met. One that it has forgotten is found again by its `Redraw`. */
export class LiveMessages {
  readonly #all = new LimitedCollection<string, LiveMessage>({ maxSize: REMEMBERED });
  readonly #editGapMs: number;

  constructor(editGapMs: number) {
    this.#editGapMs = editGapMs;
  }

  /** Also finds a message whose last content is no longer marked live, since no older edit may overwrite that. */
  find(serverId: string, { key, live }: Message): LiveMessage | undefined {
    if (!key) return undefined;
    const id = `${serverId} ${key}`;
    return live ? this.#all.ensure(id, () => new LiveMessage(key, this.#editGapMs)) : this.#all.get(id);
  }
}
