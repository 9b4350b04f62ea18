import { REST, RESTEvents } from "@discordjs/rest";
import { expect, test, vi } from "vitest";
import { makeRequest } from "../../src/discord/transport.ts";
import { prepare } from "./scripted.ts";

const ROUTE = "/webhooks/1/token/messages/@original";

test("a request that was already called off is not sent", async () => {
  const { discord } = await prepare();
  const rest = new REST({ api: discord.apiUrl, makeRequest });
  const onResponse = vi.fn();
  rest.on(RESTEvents.Response, onResponse);
  const request = rest.patch(ROUTE, { auth: false, body: {}, signal: AbortSignal.abort() });
  await expect(request).rejects.toMatchObject({ name: "AbortError" });
  expect(onResponse).not.toHaveBeenCalled();
});
