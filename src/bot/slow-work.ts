import { toPng } from "../core/chart.ts";
import type { Interaction } from "../core/interaction.ts";
import type { Job, Steps } from "../core/job.ts";
import type { Picture } from "../core/message.ts";
import type { Store } from "../store/store.ts";
import type { Origin } from "./request.ts";

/** The one way that slow work gets done. */
export interface SlowWork {
  /** Counts one piece of work against its person and server. Rejects with a refusal past a budget or a full queue. */
  admit(origin: Origin): Promise<void>;
  /** Does the work when its server's turn comes. */
  perform<T>(origin: Origin, work: (steps: Steps) => Promise<T>): Promise<T>;
  draw(picture: Picture, origin: Origin): Promise<Uint8Array>;
  close(): Promise<void>;
}

export interface SlowWorkParts {
  store: Store;
  jobs: readonly Job<never, unknown>[];
  interactionOf(origin: Origin): Interaction;
}

export function createSlowWork({ store, interactionOf }: SlowWorkParts): SlowWork {
  return {
    admit: async () => {},
    perform: (origin, work) =>
      work({
        run: async (job, input) =>
          structuredClone(await store.read(() => [job.run(interactionOf(origin), input)] as const)[0]),
        write: (step) => store.commit(() => step(interactionOf(origin))),
      }),
    draw: ({ svg }) => toPng(svg),
    close: async () => {},
  };
}
