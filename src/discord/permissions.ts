import { type APIInteraction, ChannelType, PermissionFlagsBits as Permission } from "discord.js";

/** Replies need none of these. They are for the board, charts, old checks, and news that is posted in the channel. */
export const INVITE_PERMISSIONS: bigint =
  Permission.ViewChannel |
  Permission.SendMessages |
  Permission.SendMessagesInThreads |
  Permission.AttachFiles |
  Permission.ReadMessageHistory |
  Permission.PinMessages;

const THREADS: readonly unknown[] = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];

export function inThread({ channel }: APIInteraction): boolean {
  return THREADS.includes(channel?.type);
}

export function allows(permissions: string, wanted: bigint): boolean {
  return (BigInt(permissions) & (wanted | Permission.Administrator)) !== 0n;
}

/** What the bot lacks for an ordinary message where this interaction happened, as Discord's settings name it. */
export function missingToPost(interaction: APIInteraction): string[] {
  const needed: [string, bigint][] = [
    ["View Channel", Permission.ViewChannel],
    inThread(interaction)
      ? ["Send Messages in Threads", Permission.SendMessagesInThreads]
      : ["Send Messages", Permission.SendMessages],
  ];
  return needed.filter(([, bit]) => !allows(interaction.app_permissions, bit)).map(([name]) => name);
}

/** What the bot user can do in an interaction's channel. Answers through the interaction's token need none of it. */
export class Access {
  /** False where the server added only the commands, and in a personal place. */
  readonly hasBot: boolean;
  readonly #interaction: APIInteraction;

  constructor(interaction: APIInteraction, hasBot: boolean) {
    this.#interaction = interaction;
    this.hasBot = hasBot;
  }

  /** This is enough to edit its own messages. */
  get canView(): boolean {
    return this.hasBot && allows(this.#interaction.app_permissions, Permission.ViewChannel);
  }

  get canPost(): boolean {
    return this.hasBot && missingToPost(this.#interaction).length === 0;
  }
}
