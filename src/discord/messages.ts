import type { REST } from "@discordjs/rest";
import { type APIMessage, Routes } from "discord.js";
import type { Message } from "../core/message.ts";
import type { Posting } from "../store/boards.ts";
import { type Api, webhooksFor } from "./api.ts";
import { isSocketClosed } from "./errors.ts";
import { type Drawn, payloadOf } from "./payloads.ts";

const TRIES = 3;

/** A minute short of a token's life, since using a dead one counts toward a ban. */
export const TOKEN_LIFE_MS: number = 14 * 60_000;

/** A message that an interaction's token can edit, for fifteen minutes. */
export interface Answer {
  applicationId: string;
  token: string;
  /** How the token's routes name the message: its id, or "@original". */
  target: string;
  /** Discord gives a first answer's id only when asked. */
  messageId: string | undefined;
}

/** A message that went out, as an answer to an interaction or as an ordinary post. */
export type Sent = Answer | Posting;

/** For a request that is safe to send twice. The REST library retries a reset, but not a socket that is closed. */
async function retried(request: () => Promise<unknown>): Promise<string> {
  for (let tries = 1; ; tries++) {
    try {
      return ((await request()) as APIMessage).id;
    } catch (error) {
      if (tries === TRIES || !isSocketClosed(error)) throw error;
    }
  }
}

/** Posts an ordinary message. Discord keeps one message for each `nonce` (25 characters at most), so a retry is safe. */
export async function post(rest: REST, channelId: string, message: Message, nonce: string): Promise<Posting> {
  const { body, files } = payloadOf(message);
  const request = { body: { ...body, nonce, enforce_nonce: true }, files };
  return { channelId, messageId: await retried(() => rest.post(Routes.channelMessages(channelId), request)) };
}

/** Edits a public message through its channel, which needs the bot user. Gives the message's id. */
export function editInChannel(rest: REST, posting: Posting, message: Drawn, signal?: AbortSignal): Promise<string> {
  const route = Routes.channelMessage(posting.channelId, posting.messageId);
  return retried(() => rest.patch(route, { signal, ...payloadOf(message) }));
}

/** Edits a message by the route that it was sent on. Gives the message's id. */
export function edit(api: Api, sent: Sent, message: Drawn, signal?: AbortSignal): Promise<string> {
  if (!("token" in sent)) return editInChannel(api.bot, sent, message, signal);
  const route = Routes.webhookMessage(sent.applicationId, sent.token, sent.target);
  return retried(() => webhooksFor(api, message).patch(route, { auth: false, signal, ...payloadOf(message) }));
}
