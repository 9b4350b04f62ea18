import { DefaultRestOptions, DiscordAPIError, RateLimitError, REST } from "@discordjs/rest";
import { type APIApplication, ApplicationIntegrationType, Routes } from "discord.js";
import { INVITE_PERMISSIONS } from "./permissions.ts";

/** Its message is one sentence that tells the host what to do. */
export class ConnectError extends Error {
  override name = "ConnectError";
}

export const BAD_TOKEN: string =
  "Discord does not accept this token: press Reset Token on the Bot page at https://discord.com/developers/applications and put the new one in DISCORD_TOKEN.";

/** A rate limit shorter than this passes without a word. */
export const SHORT_WAIT_SECONDS: number = 3;

export interface Application {
  id: string;
  name: string;
  inviteUrl: string;
  /** The ways to install the app that its Installation page allows. */
  installTypes: ApplicationIntegrationType[];
}

/** Whether a person may add the app to their own account. */
export function allowsUserInstall({ installTypes }: Application): boolean {
  return installTypes.includes(ApplicationIntegrationType.UserInstall);
}

export function waitInWords(seconds: number): string {
  return seconds < 120 ? `${Math.ceil(seconds)} seconds` : `${Math.ceil(seconds / 60)} minutes`;
}

/** Explains a failure to start. */
export function connectError(error: unknown): ConnectError {
  if (error instanceof ConnectError) return error;
  if (error instanceof DiscordAPIError && error.status === 401) return new ConnectError(BAD_TOKEN);
  if (error instanceof RateLimitError) {
    return new ConnectError(
      `Discord is rate limiting this host: try again in ${waitInWords(error.retryAfter / 1000)}.`,
    );
  }
  const cause = (error instanceof Error ? error.message || error.name : String(error)).replaceAll("\n", " ");
  if (error instanceof DiscordAPIError && error.status === 400) {
    return new ConnectError(
      `Discord refused the bot's commands (error ${error.code}: ${cause}): check the app's Installation page at https://discord.com/developers/applications, and that favor-bot is up to date.`,
    );
  }
  return new ConnectError(
    `Could not connect to Discord (${cause}): check your network, https://discordstatus.com and DISCORD_API_URL if you set it, then try again.`,
  );
}

export async function fetchApplication(rest: REST): Promise<Application> {
  const application = (await rest.get(Routes.currentApplication())) as APIApplication;
  const { id, name, interactions_endpoint_url, integration_types_config = {} } = application;
  if (interactions_endpoint_url) {
    throw new ConnectError(
      "Discord sends this application's commands to a web address instead: clear Interactions Endpoint URL on its General Information page at https://discord.com/developers/applications.",
    );
  }
  return { id, name, inviteUrl: inviteUrlOf(id), installTypes: Object.keys(integration_types_config).map(Number) };
}

/** The link that adds both the commands and the bot user to a server. */
export function inviteUrlOf(applicationId: string): string {
  const query = new URLSearchParams({
    client_id: applicationId,
    scope: "bot applications.commands",
    permissions: String(INVITE_PERMISSIONS),
  });
  return `https://discord.com/oauth2/authorize?${query}`;
}

/** Asks Discord whose token this is, without using up one of the day's gateway sessions. */
export async function checkToken(settings: { token: string; apiUrl: string | undefined }): Promise<Application> {
  const rest = new REST({
    api: settings.apiUrl ?? DefaultRestOptions.api,
    rejectOnRateLimit: ({ retryAfter }) => retryAfter > SHORT_WAIT_SECONDS * 1000,
  });
  try {
    return await fetchApplication(rest.setToken(settings.token));
  } catch (error) {
    throw connectError(error);
  }
}
