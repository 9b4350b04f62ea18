import type { Place } from "../core/people.ts";
import { comparable } from "../core/words.ts";
import { idOf, LOCAL_SERVER } from "./ids.ts";
import { checkedName } from "./roster.ts";
import { Unclear } from "./unclear.ts";

export const FIRST_CHANNEL: string = "#table";

/** Stands in for a server's channels, which exist as soon as they are named. */
export class Places {
  readonly #names = new Map<string, string>();
  readonly #categories = new Map<string, string>();

  /** Takes `#channel`, `#channel/thread`, or either with a category in front. The `#` may be left out. */
  find(typed: string): Place {
    const [, category, channel, thread] = /^(?:([^#]*)#)?([^#/]+)(?:\/([^#/]+))?$/.exec(typed) ?? [];
    if (channel === undefined) throw new Unclear("Name a channel: in #tavern, in #tavern/thread or in Games #tavern.");
    const name = `#${checkedName(channel)}`;
    const threadName = thread && `${name}/${checkedName(thread)}`;
    if (category?.trim()) this.#categories.set(comparable(name), this.#id(checkedName(category)));
    return {
      serverId: LOCAL_SERVER,
      serverName: "Local table",
      channelId: this.#id(threadName || name),
      parentId: threadName ? this.#id(name) : undefined,
      categoryId: this.#categories.get(comparable(name)),
    };
  }

  nameOf(id: string): string | undefined {
    return this.#names.get(id);
  }

  channels(): string[] {
    return [...this.#names.values()].filter((name) => name.startsWith("#"));
  }

  #id(name: string): string {
    const id = idOf("place", name);
    if (!this.#names.has(id)) this.#names.set(id, name);
    return id;
  }
}
