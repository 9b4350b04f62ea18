import { onTestFinished } from "vitest";
import type { Upload } from "../../src/bot/request.ts";
import type { Archive } from "../../src/features/archive/format.ts";
import { dump } from "../host/fixtures.ts";
import { type Game, gameOf, type Player } from "../support/game.ts";

/** Bytes and text go as they are, and anything else as JSON. */
export function upload(content: unknown): Upload {
  const bytes =
    content instanceof Uint8Array
      ? content
      : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  return { name: "export.json", size: bytes.length, read: async (limit) => (bytes.length > limit ? undefined : bytes) };
}

export async function exported(gm: Player, place = gm.game.place) {
  const answer = await gm.run("campaign export", {}, place);
  if (answer.files.length !== 2) throw new Error(`No export: ${answer.text}`);
  const [json, csv] = answer.files.map(({ data }) => Buffer.from(data));
  return { json, csv, archive: JSON.parse(String(json)) as Archive };
}

/** Imports into a new server, and gives the channel. */
export async function importElsewhere(game: Game, content: unknown, options = {}) {
  const place = game.channel({ serverId: game.channel().channelId });
  const asked = await game.gm.run("campaign import", { file: upload(content), ...options }, place);
  await game.gm.press(asked.button("Confirm"));
  return place;
}

/** An export, less what is expected to differ on another server. */
export function portable({ campaign: { serverId: _, ...campaign }, ...rest }: Archive) {
  return { ...rest, campaign };
}

/** Every table but the receipts, which even a refusal adds to. */
export function stored({ store }: Game) {
  const { receipts: _, ...tables } = dump(store);
  return tables;
}

/** One session played and ended, and a second under way. */
export async function playedGame() {
  const game = await gameOf({ favor: true, points: "inspiration" });
  onTestFinished(() => game.store.close());
  const { gm, wren, bren } = game;
  await gm.run("session start", { title: "Le caveau d'Élodie" });
  await gm.run("favor award", { player: wren, reason: "held the bridge 🌉" });
  await gm.run("favor award-all");
  await wren.run("favor pass", { to: bren });
  await wren.run("macro save", { name: "stealth", dice: "d20+7" });
  await wren.run("roll", { dice: "stealth", dc: 15, spend: "favor" });
  await gm.run("inspire award", { player: bren, points: 2, reason: "a fine speech" });
  await gm.confirm("session end");
  await gm.run("favor award", { player: wren });
  await gm.run("favor award", { player: bren });
  await gm.confirm("undo");
  return game;
}
