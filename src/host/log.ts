import { type DestinationStream, destination, type Logger, pino } from "pino";
import type { Settings } from "./settings.ts";

/** JSON lines, on standard output unless told otherwise. */
export function createLog({ logLevel, token }: Settings, stream: DestinationStream = batchedOutput()): Logger {
  // An error from a library may quote whatever it was given, the token included.
  const streamWrite = (line: string) => (token ? line.replaceAll(token, "[token]") : line);
  return pino({ level: logLevel, hooks: { streamWrite } }, stream);
}

/** Each write is a system call, so the lines of one turn of the event loop go out together. */
function batchedOutput(): DestinationStream {
  const output = destination({ sync: true });
  let waiting = "";
  const flush = () => {
    if (waiting) output.write(waiting);
    waiting = "";
  };
  process.on("exit", flush);
  return {
    write(line) {
      if (!waiting) setImmediate(flush);
      waiting += line;
    },
  };
}
