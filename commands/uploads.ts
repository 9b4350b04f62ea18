// Holds an attached file to a size, both before it is fetched and while it arrives.
import type { Upload } from "../src/bot/request.ts";
import { refusal } from "../src/core/refusal.ts";

/** Refuses at once a file that says it is too large. Otherwise gives the function that fetches it, for slow work. */
export function downloader(file: Upload, megabytes: number, instead: string): () => Promise<Uint8Array> {
  const limit = megabytes * 2 ** 20;
  const tooLarge = () => refusal`That file is over ${megabytes} MB, so nothing was imported. ${instead}`;
  if (file.size > limit) throw tooLarge();
  return async () => {
    const bytes = await file.read(limit).catch(() => {
      throw refusal`I couldn't fetch that file, so nothing was imported. Attach it again.`;
    });
    if (!bytes) throw tooLarge();
    return bytes;
  };
}
