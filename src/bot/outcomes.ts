import type { Message } from "../core/message.ts";
import { Refusal } from "../core/refusal.ts";
import { DiceError } from "../dice/index.ts";
import type { Interaction } from "../game/table.ts";
import { InTheWay } from "../game/undo.ts";
import { isStorageFailure } from "../store/database.ts";
import { withAsides } from "../views/asides.ts";
import { diceErrorMessage } from "../views/dice.ts";
import { inTheWayMessage } from "../views/history.ts";
import { FAILED, refusalMessage, STORAGE_FAILED } from "../views/trouble.ts";
import type { Reply, Result } from "./reply.ts";

export type Outcome = Omit<Result, "name">;

/** Adds what happened on the way to what the handler had to say. */
export function done({ asides, changed }: Interaction, reply: Reply): Outcome {
  const messages = asides.length > 0 ? withAsides(reply.messages, asides) : reply.messages;
  const staleBoards = [...changed]
    .filter(({ boardMessageId }) => boardMessageId !== null)
    .map(({ serverId, id }) => ({ serverId, campaignId: id }));
  return { outcome: "done", ...reply, messages, staleBoards };
}

/** Throws again whatever is a fault and not a refusal. */
export function refusalOf(error: unknown): Message {
  if (error instanceof Refusal) return refusalMessage(error);
  if (error instanceof DiceError) return diceErrorMessage(error);
  if (error instanceof InTheWay) return inTheWayMessage(error);
  throw error;
}

export function refused(error: unknown): Outcome {
  return { outcome: "refused", messages: [refusalOf(error)] };
}

export function failed(error: unknown): Outcome {
  return { outcome: "failed", error, messages: [isStorageFailure(error) ? STORAGE_FAILED : FAILED] };
}
