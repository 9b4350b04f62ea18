import { serveJobs } from "../../src/bot/slow/serve.ts";
import { JOBS } from "./jobs.ts";

export default serveJobs(Object.values(JOBS));
