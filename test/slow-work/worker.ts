import { serveJobs } from "../../src/bot/slow/serve.ts";
import { interactionOf, JOBS } from "./jobs.ts";

export default serveJobs(Object.values(JOBS), interactionOf);
