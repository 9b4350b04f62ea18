import { type DestinationStream, type Logger, pino } from "pino";
import type { Settings } from "./settings.ts";

/** JSON lines, on standard output unless told otherwise. */
export function createLog({ logLevel, token }: Settings, destination?: DestinationStream): Logger {
  // An error from a library may quote whatever it was given, the token included.
  const streamWrite = (line: string) => (token ? line.replaceAll(token, "[token]") : line);
  return pino({ level: logLevel, hooks: { streamWrite } }, destination);
}
