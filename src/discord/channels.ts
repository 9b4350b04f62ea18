import type { REST } from "@discordjs/rest";
import { type APIMessage, Routes } from "discord.js";
import type { Message } from "../core/message.ts";
import type { Posting } from "../store/boards.ts";
import { payloadOf } from "./payloads.ts";

/** Posts an ordinary message. Discord keeps one message for each `nonce` (25 characters at most), so a retry is safe. */
export async function post(rest: REST, channelId: string, message: Message, nonce: string): Promise<Posting> {
  const { body, files } = payloadOf(message);
  const request = { body: { ...body, nonce, enforce_nonce: true }, files };
  const { id } = (await rest.post(Routes.channelMessages(channelId), request)) as APIMessage;
  return { channelId, messageId: id };
}

/** Only for public messages. */
export async function rewrite(rest: REST, { channelId, messageId }: Posting, message: Message): Promise<void> {
  await rest.patch(Routes.channelMessage(channelId, messageId), payloadOf(message));
}
