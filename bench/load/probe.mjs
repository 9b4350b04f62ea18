// Loaded into each bot that is measured, to report on its process when asked.
import { isMainThread } from "node:worker_threads";

let peak = 0;
let watch;

function notePeak() {
  peak = Math.max(peak, process.memoryUsage.rss());
}

if (isMainThread) {
  process.on("message", (question) => {
    const { user, system } = process.cpuUsage();
    const rss = process.memoryUsage.rss();
    notePeak();
    if (question === "collect") globalThis.gc();
    if (question === "watch") {
      peak = rss;
      clearInterval(watch);
      watch = setInterval(notePeak, 10).unref();
    }
    process.send({ cpuMs: (user + system) / 1000, rss, peak, heap: process.memoryUsage().heapUsed });
  });
  process.on("disconnect", () => process.kill(process.pid, "SIGTERM"));
}
