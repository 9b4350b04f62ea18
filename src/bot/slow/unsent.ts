import type { Origin } from "../request.ts";
import type { SlowWorkLimits } from "./limits.ts";

/** Counts the files that are made but not yet uploaded. Making them is faster than sending them, so they would pile up. */
export class UnsentFiles {
  readonly #limits: SlowWorkLimits;
  readonly #onRoom: () => void;
  readonly #byInteraction = new Map<string, { serverId: string; bytes: number; expiry: NodeJS.Timeout }>();

  constructor(limits: SlowWorkLimits, onRoom: () => void) {
    this.#limits = limits;
    this.#onRoom = onRoom;
  }

  add({ id, place }: Origin, bytes: number): void {
    if (bytes === 0) return;
    clearTimeout(this.#byInteraction.get(id)?.expiry);
    const expiry = setTimeout(() => this.remove(id), this.#limits.uploadSeconds * 1000).unref();
    this.#byInteraction.set(id, { serverId: place.serverId, bytes, expiry });
  }

  remove(interactionId: string): void {
    clearTimeout(this.#byInteraction.get(interactionId)?.expiry);
    if (this.#byInteraction.delete(interactionId)) this.#onRoom();
  }

  clear(): void {
    for (const id of this.#byInteraction.keys()) this.remove(id);
  }

  hasRoomFor(serverId: string): boolean {
    let [all, own] = [0, 0];
    for (const files of this.#byInteraction.values()) {
      all += files.bytes;
      if (files.serverId === serverId) own += files.bytes;
    }
    return all <= this.#limits.unsentBytes && own <= this.#limits.unsentBytesPerServer;
  }
}
