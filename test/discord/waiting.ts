import { expect, vi } from "vitest";
import type { Exchange } from "./stand-in/messages.ts";

/** Retries until the assertions hold. The limit only catches a hang. */
export function eventually<Value>(assertions: () => Value) {
  return vi.waitFor(assertions, { timeout: 30_000, interval: 4 });
}

/** The new messages, once there are this many and none is still thinking. */
export function replies(exchange: Exchange, count = 1) {
  return eventually(() => {
    expect(exchange.messages.filter(({ thinking }) => !thinking).length).toBeGreaterThanOrEqual(count);
    return exchange.messages;
  });
}

export async function reply(exchange: Exchange) {
  return (await replies(exchange))[0];
}

/** A promise that the test resolves when it is ready. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return Object.assign(opened, { open });
}
