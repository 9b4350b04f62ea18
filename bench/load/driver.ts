import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { MessageFlags } from "discord.js";
import { commands, groups } from "../../commands/index.ts";
import { definitionsOf } from "../../src/discord/registration.ts";
import { Gateway } from "../../test/discord/stand-in/gateway.ts";
import { APPLICATION_ID, newId } from "../../test/discord/stand-in/ids.ts";
import { type Exchange, Messages, type Shown, type Upload } from "../../test/discord/stand-in/messages.ts";

const SERVERS_PER_SHARD = 1000;

export interface Answer {
  type: number;
  data: { content?: string; flags?: number };
}

/** A message that the bot sent for an interaction, as its first answer or later. */
export interface Said extends Pick<Shown, "id" | "channelId" | "text" | "private" | "rows"> {
  nonce?: string;
  fileNames: string[];
  /** Parsed only on demand, since that would keep the driver from timing other answers. */
  files(): Promise<Upload[]>;
}

/** The tests' gateway, with a REST side that checks and keeps nothing, so that the bot is the slower end. */
export class Driver {
  readonly #http = createServer((request, response) => this.#serve(request, response));
  readonly #waiting = new Map<string, (answer: Answer) => void>();
  /** By the interaction's id. */
  readonly #listeners = new Map<string, (said: Omit<Said, "channelId">) => void>();
  readonly gateway = new Gateway(this.#http);
  readonly messages = new Messages();
  readonly resources = new Map<string, unknown>();
  readonly commands = definitionsOf({ commands, groups }).map((command) => ({ ...command, id: newId() }));
  /** Edits, follow-ups and posts so far. */
  extras = 0;

  static async start(): Promise<Driver> {
    const driver = new Driver();
    // A bot sits idle through the other's round, and must not find its connections closing as it wakes.
    driver.#http.keepAliveTimeout = 600_000;
    await once(driver.#http.listen(0, "127.0.0.1"), "listening");
    return driver;
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
  }

  deliver(exchange: Exchange): Exchange {
    this.gateway.dispatch(exchange.payload.guild_id, "INTERACTION_CREATE", exchange.payload);
    return exchange;
  }

  answerTo({ payload }: Exchange): Promise<Answer> {
    return new Promise((resolve) => this.#waiting.set(payload.id, resolve));
  }

  /** The first message for this interaction that passes the test. It fails after two minutes, quoting the last one. */
  messageFor({ payload }: Exchange, passes: (said: Said) => boolean = () => true): Promise<Said> {
    return new Promise((resolve, reject) => {
      let last = "nothing";
      const timer = setTimeout(() => reject(new Error(`The expected message never came, after: ${last}`)), 120_000);
      this.#listeners.set(payload.id, (heard) => {
        const said = { ...heard, channelId: payload.channel.id };
        last = said.text;
        if (said.text === "" || !passes(said)) return;
        clearTimeout(timer);
        this.#listeners.delete(payload.id);
        resolve(said);
      });
    });
  }

  stop(): void {
    this.gateway.drop();
    this.#http.close().closeAllConnections();
  }

  #serve(request: IncomingMessage, response: ServerResponse): void {
    const chunks: Buffer[] = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => {
      const [, first, , root, id, leaf] = (request.url ?? "").split(/[/?]/);
      if (first === "attachments") return response.end(this.resources.get(request.url ?? ""));
      const messageId = newId();
      // An interaction's id is in its token, and in the nonce of a message posted in the channel.
      const hear = () => saidIn(chunks, request.headers["content-type"] ?? "", messageId);
      const interactionId = (root === "channels" ? hear().nonce : leaf)?.match(/\d+/)?.[0] ?? "";
      this.#listeners.get(interactionId)?.(hear());
      if (root === "interactions") {
        // A live message's id is asked for with its first answer.
        if (request.url?.includes("with_response=true"))
          sendJson(response, { resource: { message: { id: messageId } } });
        else response.writeHead(204).end();
        this.#waiting.get(id)?.(JSON.parse(Buffer.concat(chunks).toString()));
        this.#waiting.delete(id);
        return;
      }
      if (root === "webhooks" || root === "channels") this.extras++;
      const body =
        root === "gateway"
          ? this.#gatewayInfo()
          : leaf === "commands"
            ? this.commands
            : { id: root === "applications" ? APPLICATION_ID : messageId };
      sendJson(response, body);
    });
  }

  #gatewayInfo(): object {
    return {
      url: this.origin.replace("http", "ws"),
      shards: Math.ceil(this.gateway.guilds.size / SERVERS_PER_SHARD),
      session_start_limit: { total: 1000, remaining: 1000, reset_after: 60_000, max_concurrency: 16 },
    };
  }
}

function sendJson(response: ServerResponse, body: object): void {
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function saidIn(chunks: Buffer[], contentType: string, id: string): Omit<Said, "channelId"> {
  // With files, the message is the form's last part, and its JSON is on one line.
  const tail = Buffer.concat(contentType.startsWith("multipart") ? chunks.slice(-8) : chunks).toString();
  const body = JSON.parse(tail.split('name="payload_json"').at(-1)?.match(/^\{.*/m)?.[0] ?? "{}");
  const { content = "", flags = 0, components = [], attachments = [], nonce } = body.data ?? body;
  return {
    id,
    nonce,
    text: content,
    private: Boolean(flags & MessageFlags.Ephemeral),
    rows: components.map((row) => row.components ?? []),
    fileNames: attachments.map(({ filename }) => filename),
    async files() {
      const form = await new Response(Buffer.concat(chunks), { headers: { "content-type": contentType } }).formData();
      const files = [...form.values()].filter((part) => typeof part !== "string");
      return Promise.all(files.map(async (file) => ({ name: file.name, data: Buffer.from(await file.arrayBuffer()) })));
    },
  };
}
