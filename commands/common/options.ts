import type { Option, RequiredOption, Suggest } from "../../src/bot/command.ts";
import type { Suggestion } from "../../src/bot/reply.ts";
import type { Typing } from "../../src/bot/request.ts";
import { LIMITS } from "../../src/core/limits.ts";
import type { Person } from "../../src/core/people.ts";
import { comparable } from "../../src/core/words.ts";
import { isGm } from "../../src/game/gms.ts";
import { labeller } from "../../src/game/naming.ts";
import { lineUp } from "../../src/game/party.ts";
import { tableHere } from "../../src/game/table.ts";

/** Room for a suggestion's whole label, which Discord sometimes sends in place of its value. */
export const LABEL_ROOM: number = 100;

export function matchingTyped(suggestions: Suggestion[], typed: string): Suggestion[] {
  const wanted = comparable(typed);
  return suggestions.filter(({ label, value }) => comparable(`${label} ${value}`).includes(wanted));
}

export function typedText({ options }: Typing, name: string): string | undefined {
  const value = options[name];
  return (typeof value === "string" && value) || undefined;
}

export function typedUser({ options }: Typing, name: string): Person | undefined {
  const value = options[name];
  return typeof value === "object" && "bot" in value ? value : undefined;
}

/** The characters of the player in the option named, or else the actor's own and, for a GM, everyone's. */
function suggestCharacters(playerOption?: string): Suggest {
  return (scene, typing) => {
    const table = tableHere(scene);
    const player = playerOption === undefined ? undefined : typedUser(typing, playerOption);
    const all = lineUp(table);
    const theirs = all.filter(({ userId }) => userId === (player ?? scene.actor).id);
    const offered = !player && isGm(scene, table.campaign) ? [...new Set([...theirs, ...all])] : theirs;
    const suggestions = offered.map(labeller(offered)).map((label) => ({ label, value: label }));
    return matchingTyped(suggestions, typing.typed);
  };
}

export function characterOption(description: string, playerOption?: string): Option<"text"> {
  return { type: "text", description, max: LABEL_ROOM, suggest: suggestCharacters(playerOption) };
}

export function playerOption(description: string): RequiredOption<"user"> {
  return { type: "user", description, required: true };
}

export function nameOption(description: string): RequiredOption<"text"> {
  return { type: "text", description, required: true, max: LIMITS.name };
}

export function targetOption(description: string): Option<"integer"> {
  return { type: "integer", description, min: -LIMITS.target, max: LIMITS.target };
}

export function sessionOption(description: string): Option<"integer"> {
  return { type: "integer", description, min: 1, max: LIMITS.sessions };
}

export const REASON: Option<"text"> = { type: "text", description: "What they did to earn it", max: LIMITS.reason };
export const THEIR_CHARACTER: Option<"text"> = characterOption(
  "Which of their characters, if not the current one",
  "player",
);
export const ALLY_CHARACTER: Option<"text"> = characterOption(
  "Which of their characters, if not the current one",
  "to",
);
export const ACTING_CHARACTER: Option<"text"> = characterOption("Another of your characters. A GM can name anyone's");
