import { DiscordAPIError, HTTPError } from "@discordjs/rest";
import { RESTJSONErrorCodes as Code } from "discord.js";

export function hasCode(error: unknown, ...codes: Code[]): boolean {
  return error instanceof DiscordAPIError && codes.includes(error.code as Code);
}

/** Discord read the request and turned it down, so sending it again would not help. */
export function isRejection(error: unknown): error is DiscordAPIError {
  return error instanceof DiscordAPIError;
}

export function isForbidden(error: unknown): boolean {
  return hasCode(error, Code.MissingAccess, Code.MissingPermissions);
}

export function isFiltered(error: unknown): boolean {
  return hasCode(error, Code.MessageWasBlockedByAutomaticModeration, Code.MessageBlockedByHarmfulLinksFilter);
}

/** Discord objects to this message, and would take another. */
export function isAboutContent(error: unknown): boolean {
  return (
    isRejection(error) &&
    [400, 403, 413].includes(error.status) &&
    !hasCode(error, Code.InteractionHasAlreadyBeenAcknowledged)
  );
}

/** The connection ended before the response did, so the request may or may not have arrived. */
export function isSocketClosed(error: unknown): boolean {
  return error instanceof Error && "code" in error && (error.code === "UND_ERR_SOCKET" || error.code === "EPIPE");
}

export interface LoggedError {
  type: string;
  status?: number;
  code?: unknown;
  message?: string;
  frames?: string[];
}

/** Picks what is safe to log: a REST error's URL holds a token, and its body or any error's message may quote users. */
export function loggable(error: unknown): LoggedError {
  if (error instanceof DiscordAPIError) {
    const message = "message" in error.rawError ? error.rawError.message : undefined;
    return { type: "DiscordAPIError", status: error.status, code: error.code, message };
  }
  if (error instanceof HTTPError) return { type: "HTTPError", status: error.status };
  if (!(error instanceof Error)) return { type: typeof error };
  const lines = (error.stack ?? "").replace(error.message, "").split("\n");
  return {
    type: error.name,
    code: "code" in error ? error.code : undefined,
    // SQLite names the fault, such as a full disk, and never a bound value.
    message: error.name === "SqliteError" ? error.message : undefined,
    frames: lines.slice(1).map((line) => line.trim()),
  };
}
