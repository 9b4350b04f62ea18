import {
  type APIInteraction,
  type APIInteractionResponse,
  type APIMessage,
  InteractionResponseType as Callback,
  RESTJSONErrorCodes as Code,
  MessageFlags,
  Routes,
} from "discord.js";
import type { Suggestion } from "../bot/reply.ts";
import type { Message } from "../core/message.ts";
import type { Api } from "./api.ts";
import { hasCode, isRejection } from "./errors.ts";
import { answerPayloadOf, choicesOf, type Drawn, payloadOf } from "./payloads.ts";

const ORIGINAL = "@original";

/** A message that an interaction's token can edit, for fifteen minutes. */
export interface Sent {
  applicationId: string;
  token: string;
  messageId: string;
}

export async function edit(api: Api, { applicationId, token, messageId }: Sent, message: Drawn): Promise<void> {
  await api.webhooks.patch(Routes.webhookMessage(applicationId, token, messageId), {
    auth: false,
    ...payloadOf(message),
  });
}

/** Discord objects to this message, and would take another. */
export function isAboutContent(error: unknown): boolean {
  return (
    isRejection(error) &&
    [400, 403, 413].includes(error.status) &&
    !hasCode(error, Code.InteractionHasAlreadyBeenAcknowledged)
  );
}

/** Speaks through one interaction's token, choosing the route that Discord allows at each point. */
export class Responder {
  readonly interaction: APIInteraction;
  readonly #api: Api;
  /** `waiting` shows "thinking…", which the next message has to replace. `lost` never got its first answer through. */
  #state: "new" | "waiting" | "answered" | "lost" = "new";
  #waitIsPrivate = false;
  #loss: unknown;

  constructor(api: Api, interaction: APIInteraction) {
    this.#api = api;
    this.interaction = interaction;
  }

  /** Whether the user is still owed something to look at. */
  get owed(): boolean {
    return this.#state === "new" || this.#state === "waiting";
  }

  async suggest(suggestions: Suggestion[]): Promise<void> {
    const body = { type: Callback.ApplicationCommandAutocompleteResult, data: { choices: choicesOf(suggestions) } };
    await this.#api.callback(this.interaction, body as APIInteractionResponse);
  }

  /** Shows "thinking…", unless the interaction has been answered already. */
  async wait(privately: boolean): Promise<void> {
    if (this.#state !== "new") return;
    const flags = privately ? MessageFlags.Ephemeral : undefined;
    await this.#callback({ type: Callback.DeferredChannelMessageWithSource, data: { flags } });
    this.#state = "waiting";
    this.#waitIsPrivate = privately;
  }

  /** Replaces the pressed message, or the wait if one is showing. */
  async update(message: Message): Promise<Sent> {
    // An upload may take longer than a first answer is allowed to.
    if (this.#state === "new" && message.files?.length) await this.#callback({ type: Callback.DeferredMessageUpdate });
    if (this.#state !== "new") return this.#editOriginal(message);
    await this.#callback({ type: Callback.UpdateMessage, data: payloadOf(message).body });
    return this.#sent(ORIGINAL);
  }

  async send(message: Message): Promise<Sent> {
    const privately = message.private ?? false;
    if (message.files?.length) await this.wait(privately);
    if (this.#state === "new") {
      await this.#callback({ type: Callback.ChannelMessageWithSource, data: answerPayloadOf(message).body });
      return this.#sent(ORIGINAL);
    }
    if (this.#state === "waiting") {
      if (this.#waitIsPrivate === privately) return this.#editOriginal(message);
      // A follow-up would take the wait's place, and its visibility with it.
      await this.#editOriginal({ text: privately ? "Answered privately." : "Done." });
    }
    if (this.#state === "lost") throw this.#loss;
    const { application_id: applicationId, token } = this.interaction;
    const request = { ...answerPayloadOf(message), auth: false, query: new URLSearchParams({ wait: "true" }) };
    const { id } = (await this.#api.webhooks.post(Routes.webhook(applicationId, token), request)) as APIMessage;
    return this.#sent(id);
  }

  #sent(messageId: string): Sent {
    return { applicationId: this.interaction.application_id, token: this.interaction.token, messageId };
  }

  async #editOriginal(message: Message): Promise<Sent> {
    if (this.#state === "lost") throw this.#loss;
    const sent = this.#sent(ORIGINAL);
    await edit(this.#api, sent, message);
    this.#state = "answered";
    return sent;
  }

  async #callback(body: APIInteractionResponse): Promise<void> {
    try {
      await this.#api.callback(this.interaction, body);
    } catch (error) {
      // Another process, or another copy of this event, has answered: the token is not ours to use.
      const taken = hasCode(error, Code.InteractionHasAlreadyBeenAcknowledged);
      if (isAboutContent(error)) throw error;
      if (taken || !(await this.#landed())) {
        this.#state = "lost";
        this.#loss = error;
        throw error;
      }
    }
    this.#state = "answered";
  }

  /** The token works only once a first answer has arrived, even one whose receipt never came back. */
  #landed(): Promise<boolean> {
    const { application_id: applicationId, token } = this.interaction;
    // Patient, since a wrong "no" posts the reply a second time.
    const request = { auth: false, signal: AbortSignal.timeout(15_000) };
    return this.#api.webhooks.get(Routes.webhookMessage(applicationId, token, ORIGINAL), request).then(
      () => true,
      () => false,
    );
  }
}
