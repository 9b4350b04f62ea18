import { type APIInteraction, ApplicationIntegrationType as Install } from "discord.js";

/** Whether this is a direct message, a group chat, or a server where only a person has installed the app. */
export function isPersonal({ guild_id, member, authorizing_integration_owners: owners }: APIInteraction): boolean {
  return !guild_id || !member || owners[Install.GuildInstall] === undefined;
}

/** The person who brought the app along. Someone else may press the buttons on their messages. */
export function installerOf({ authorizing_integration_owners: owners }: APIInteraction): string | undefined {
  return owners[Install.UserInstall];
}
