import type { Place } from "../core/people.ts";
import { comparable } from "../core/words.ts";
import { idOf, LOCAL_SERVER } from "./ids.ts";
import { InputError } from "./input-error.ts";
import { checkedName } from "./roster.ts";

export const FIRST_CHANNEL: string = "#table";

/** Stands in for a server's channels, which exist as soon as they are named. */
export class Places {
  readonly #names = new Map<string, string>();
  readonly #categories = new Map<string, string>();

  /** Takes `#channel`, `#channel/thread`, or either with a category in front. The `#` may be left out. */
  find(typed: string): Place {
    const [, category, channel, thread] = /^(?:([^#]*)#)?([^#/]+)(?:\/([^#/]+))?$/.exec(typed) ?? [];
    if (channel === undefined)
      throw new InputError("Name a channel: in #tavern, in #tavern/thread or in Games #tavern.");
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

  /** The channels and threads, each named without its `#`. */
  all(): { id: string; name: string }[] {
    return [...this.#names].flatMap(([id, name]) => (name.startsWith("#") ? [{ id, name: name.slice(1) }] : []));
  }

  channels(): string[] {
    return this.all().map(({ name }) => `#${name}`);
  }

  #id(name: string): string {
    const id = idOf("place", name);
    if (!this.#names.has(id)) this.#names.set(id, name);
    return id;
  }
}
