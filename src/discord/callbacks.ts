import { setTimeout as sleep } from "node:timers/promises";
import {
  DefaultRestOptions,
  DefaultUserAgent,
  DiscordAPIError,
  type DiscordErrorData,
  HTTPError,
  type ResponseLike,
} from "@discordjs/rest";
import {
  type APIInteraction,
  type APIInteractionResponse,
  RESTJSONErrorCodes as Code,
  type RESTPostAPIInteractionCallbackWithResponseResult as Receipt,
  Routes,
} from "discord.js";
import { hasCode } from "./errors.ts";
import { ANSWER_WITHIN_MS } from "./timing.ts";
import { send } from "./transport.ts";

const TRIES = 4;
const HEADERS = { "content-type": "application/json", "user-agent": DefaultUserAgent };

/** Gives an interaction its first answer, and with `wantsId` asks for its id. Rejects with the REST library's errors. */
export type SendCallback = (
  interaction: APIInteraction,
  body: APIInteractionResponse,
  wantsId?: boolean,
) => Promise<string | undefined>;

/** How long to wait before another try, or undefined when it would not help. */
function pauseAfter({ status, headers }: ResponseLike): number | undefined {
  if (status >= 500) return 0;
  if (status !== 429) return undefined;
  const pause = Number(headers.get("retry-after") ?? Number.NaN) * 1000;
  return pause <= ANSWER_WITHIN_MS ? pause : undefined;
}

async function errorOf(response: ResponseLike, path: string): Promise<Error> {
  const { status, statusText } = response;
  // A proxy's refusal may not be JSON.
  const data = (await response.json().catch(() => undefined)) as DiscordErrorData | undefined;
  return data && status < 500 && status !== 429
    ? new DiscordAPIError(data, data.code, status, "POST", path, {})
    : new HTTPError(status, statusText, "POST", path, {});
}

/** Every interaction takes this route, and it has no token, bucket or queue, so it skips the REST library's cost. */
export function openCallbacks(api: string, tryForMs: number): SendCallback {
  const { origin, pathname } = new URL(`${api}/v${DefaultRestOptions.version}`);

  async function post(path: string, body: string): Promise<ResponseLike> {
    const { response, cancel } = send({ origin, path, method: "POST", headers: HEADERS, body });
    const timer = setTimeout(() => cancel(new DOMException("Discord did not answer.", "TimeoutError")), tryForMs);
    try {
      return await response;
    } finally {
      clearTimeout(timer);
    }
  }

  return async ({ id, token }, answer, wantsId) => {
    const path = pathname + Routes.interactionCallback(id, token) + (wantsId ? "?with_response=true" : "");
    const body = JSON.stringify(answer);
    for (let tries = 1; ; tries++) {
      let response: ResponseLike;
      try {
        response = await post(path, body);
      } catch (error) {
        // Discord takes only one first answer, so sending it again is safe.
        if (tries < TRIES) continue;
        throw error;
      }
      if (wantsId && response.status === 200) return ((await response.json()) as Receipt).resource?.message?.id;
      if (response.ok) return undefined;
      const pause = tries < TRIES ? pauseAfter(response) : undefined;
      if (pause === undefined) {
        const error = await errorOf(response, path);
        // An earlier try landed after all.
        if (tries > 1 && hasCode(error, Code.InteractionHasAlreadyBeenAcknowledged)) return undefined;
        throw error;
      }
      await sleep(pause);
    }
  };
}
