import { toPng } from "../../core/chart.ts";
import type { Job } from "../../core/job.ts";

export const drawJob: Job<string, Uint8Array> = {
  name: "draw a chart",
  seconds: 20,
  run: (_interaction, svg) => toPng(svg),
};
