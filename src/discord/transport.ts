import { STATUS_CODES } from "node:http";
import { DefaultRestOptions, type RESTOptions, type ResponseLike } from "@discordjs/rest";
import { type Dispatcher, getGlobalDispatcher, Headers } from "undici";

/** A response that has arrived whole. */
class Received implements ResponseLike {
  readonly body = null;
  readonly bodyUsed = false;
  readonly status: number;
  readonly statusText: string;
  readonly ok: boolean;
  readonly chunks: Buffer[] = [];
  readonly #rawHeaders: (Buffer | string)[];
  #headers: Headers | undefined;

  constructor(status: number, rawHeaders: (Buffer | string)[]) {
    this.status = status;
    this.statusText = STATUS_CODES[status] ?? "";
    this.ok = status >= 200 && status < 300;
    this.#rawHeaders = rawHeaders;
  }

  get headers(): Headers {
    if (this.#headers) return this.#headers;
    const raw = this.#rawHeaders.map((part) => part.toString("latin1"));
    this.#headers = new Headers();
    for (let at = 0; at < raw.length; at += 2) this.#headers.append(raw[at] ?? "", raw[at + 1] ?? "");
    return this.#headers;
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return new Uint8Array(Buffer.concat(this.chunks)).buffer;
  }

  async text(): Promise<string> {
    return Buffer.concat(this.chunks).toString();
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}

export interface Sending {
  response: Promise<ResponseLike>;
  cancel(reason: Error): void;
}

/** One request with a small response. The usual way makes a stream of each, which costs time and memory. */
export function send(request: Dispatcher.DispatchOptions): Sending {
  let cancelled: Error | undefined;
  let abort: ((reason: Error) => void) | undefined;
  const response = new Promise<ResponseLike>((resolve, reject) => {
    let received: Received;
    // Until there is a connection, undici has nothing to abort.
    abort = reject;
    getGlobalDispatcher().dispatch(request, {
      onConnect(abortRequest) {
        abort = abortRequest;
        if (cancelled) abort(cancelled);
      },
      onHeaders(status, rawHeaders) {
        received = new Received(status, rawHeaders);
        return true;
      },
      onData(chunk) {
        received.chunks.push(chunk);
        return true;
      },
      onComplete: () => resolve(received),
      onError: reject,
    });
  });
  return {
    response,
    cancel(reason) {
      cancelled = reason;
      abort?.(reason);
    },
  };
}

/** Sends JSON for the REST library, which keeps its retries and rate limits, and sends files its own way. */
export const makeRequest: RESTOptions["makeRequest"] = (url, init) => {
  const { method, headers, body, signal } = init;
  if (typeof body !== "string") return DefaultRestOptions.makeRequest(url, init);
  // The REST library passes on a signal that is already aborted, and such a signal fires no event.
  if (signal?.aborted) return Promise.reject(signal.reason);
  const { origin, pathname, search } = new URL(url);
  const { response, cancel } = send({
    origin,
    path: pathname + search,
    method,
    headers,
    body,
  } as Dispatcher.DispatchOptions);
  signal?.addEventListener("abort", () => cancel(signal.reason));
  return response;
};
