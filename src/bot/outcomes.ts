import type { Interaction } from "../core/interaction.ts";
import type { Message } from "../core/message.ts";
import { withNotes } from "../core/notes.ts";
import { Refusal } from "../core/refusal.ts";
import { DiceError } from "../dice/index.ts";
import { diceErrorMessage } from "../features/rolls/dice-views.ts";
import { isStorageFailure } from "../store/database.ts";
import type { Reply, Result } from "./reply.ts";
import { FAILED, refusalMessage, STORAGE_FAILED } from "./trouble.ts";

export type Outcome = Omit<Result, "name">;

/** Adds what happened on the way to what the handler had to say. */
export function done({ notes, changed }: Interaction, reply: Reply): Outcome {
  const messages = notes.length > 0 ? withNotes(reply.messages, notes) : reply.messages;
  const staleBoards = [...changed]
    .filter(({ boardMessageId }) => boardMessageId !== null)
    .map(({ serverId, id }) => ({ serverId, campaignId: id }));
  return { outcome: "done", ...reply, messages, staleBoards };
}

/** Throws again whatever is a fault and not a refusal. */
export function refusalOf(error: unknown): Message {
  if (error instanceof Refusal) return refusalMessage(error);
  if (error instanceof DiceError) return diceErrorMessage(error);
  throw error;
}

export function refused(error: unknown): Outcome {
  return { outcome: "refused", messages: [refusalOf(error)] };
}

export function failed(error: unknown): Outcome {
  return { outcome: "failed", error, messages: [isStorageFailure(error) ? STORAGE_FAILED : FAILED] };
}
