/**
 * Takes servers in turn, and runs one task of each at a time. With room for one task, if server A queues a1, a2 and a3
 * and server B then queues b1, they run as a1, b1, a2, a3.
 */
export class FairQueue {
  readonly #room: number;
  readonly #mayStart: (serverId: string) => boolean;
  /** A Map keeps its keys in order, and that is the order of the servers' turns. */
  readonly #waiting = new Map<string, (() => void)[]>();
  readonly #running = new Set<string>();
  #size = 0;

  /** Call `advance` whenever `mayStart` may have become true. */
  constructor(room: number, mayStart: (serverId: string) => boolean = () => true) {
    this.#room = room;
    this.#mayStart = mayStart;
  }

  /** How many tasks have yet to start. */
  get size(): number {
    return this.#size;
  }

  sizeFor(serverId: string): number {
    return this.#waiting.get(serverId)?.length ?? 0;
  }

  async run<T>(serverId: string, task: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      const line = this.#waiting.get(serverId) ?? [];
      line.push(start);
      this.#waiting.set(serverId, line);
      this.#size++;
      this.advance();
    });
    try {
      return await task();
    } finally {
      this.#running.delete(serverId);
      // The server goes to the back, behind those that arrived while its task ran.
      const line = this.#waiting.get(serverId);
      this.#waiting.delete(serverId);
      if (line) this.#waiting.set(serverId, line);
      this.advance();
    }
  }

  /** Starts as many tasks as there is room for. */
  advance(): void {
    for (const [serverId, line] of this.#waiting) {
      if (this.#running.size >= this.#room) return;
      if (this.#running.has(serverId) || !this.#mayStart(serverId)) continue;
      this.#running.add(serverId);
      this.#size--;
      line.shift()?.();
      if (line.length === 0) this.#waiting.delete(serverId);
    }
  }
}
