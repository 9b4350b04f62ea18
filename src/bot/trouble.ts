import type { Message } from "../core/message.ts";
import type { Refusal } from "../core/refusal.ts";
import { plain } from "../core/text.ts";
import { clip } from "../core/words.ts";

export function refusalMessage({ parts, values }: Refusal): Message {
  const filled = values.map((value) => (typeof value === "number" ? value : plain(clip(value, 300))));
  return { private: true, text: parts.map((part, i) => `${part}${filled[i] ?? ""}`).join("") };
}

export const STORAGE_FAILED: Message = {
  private: true,
  text: "⚠️ I couldn't save that, so nothing happened and nothing was spent. My disk may be full or read-only: tell whoever hosts me, then try again.",
};

export const FAILED: Message = {
  private: true,
  text: "⚠️ Something went wrong on my side, so nothing happened and nothing was spent. Try again, and tell whoever hosts me if it keeps happening.",
};
