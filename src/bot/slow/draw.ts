import { toPng } from "../../core/chart.ts";
import type { Job } from "../../core/job.ts";

export const drawJob: Job<string, Uint8Array> = {
  name: "draw a chart",
  seconds: 20,
  // The renderer's own memory cannot move between threads, and Node throws for that from version 21 on.
  run: async (_interaction, svg) => new Uint8Array(await toPng(svg)),
};
