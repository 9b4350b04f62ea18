import type { Message } from "../core/message.ts";
import { bold, counted, dotted, lines, plain, small } from "../core/text.ts";
import type { Handover, Passed } from "../game/passes.ts";
import { dcInReach, favorChance } from "../rules/chances.ts";
import type { Pass } from "../rules/favor.ts";
import type { PointsSystem } from "../rules/points.ts";
import type { RollState } from "../rules/roll.ts";
import type { Character } from "../store/characters.ts";
import { mention } from "./awards.ts";
import { dieName, dieShift, percent, viaGm } from "./holdings.ts";
import { CONFIRM, characterChoices, oneOf, type Question } from "./question.ts";

function bothDice({ giver, recipient }: Handover): string {
  return lines(...[recipient, giver].map((shift) => `${plain(shift.character.name)}: ${dieShift(shift)}`));
}

export function passMessage(passed: Passed): Message {
  const { giver, recipient, absorbed, snapped, gm } = passed;
  return {
    text: lines(
      `🤝 ${bold(giver.character.name)}${viaGm(gm)} passes ${counted(absorbed, "step")} to ${bold(recipient.character.name)}`,
      bothDice(passed),
      small(dotted(mention(recipient.character), snapped > 0 && `${counted(snapped, "step")} snapped back`)),
    ),
    pings: [recipient.character.userId],
  };
}

export function snapBackQuestion(passed: Passed): Question {
  const { giver, recipient, absorbed, snapped } = passed;
  const fits = `${absorbed === 1 ? "1 step fits" : `${absorbed} steps fit`}`;
  const to = bold(recipient.character.name);
  const lead =
    snapped > 0
      ? `Only ${fits} in ${to}'s die, so ${snapped} would snap back to ${plain(giver.character.name)}. Pass it?`
      : `Now ${fits} in ${to}'s die, and nothing snaps back. Pass it?`;
  return { id: "snap back", text: lines(lead, bothDice(passed)), answers: [CONFIRM] };
}

/** Plain text, for a suggestion. */
export function passLabel({ absorbed, snapped, ...after }: Pass, giver: string, recipient: string): string {
  const result = `${recipient} gets a ${dieName(after.recipient)}, ${giver} keeps ${after.giver ? "a " : ""}${dieName(after.giver)}`;
  return `${counted(absorbed + snapped, "step")}: ${result}${snapped > 0 ? ` (${snapped} would snap back)` : ""}`;
}

export function howMuchQuestion(giver: Character, recipient: Character, choices: Pass[], roll: RollState): Question {
  const dc = dcInReach(roll);
  const both = (theirs: number, yours: number) => {
    const chance = dc !== undefined && theirs > 0 ? ` (${percent(favorChance(roll, dc, theirs))})` : "";
    return dotted(`${plain(recipient.name)} ${dieName(theirs)}${chance}`, `you ${dieName(yours)}`);
  };
  return {
    id: "how much",
    text: lines(
      `How much Favor for ${bold(recipient.name)}?`,
      dc !== undefined && small(`With each die's chance to reach DC ${dc}`),
      `Now: ${both(recipient.steps, giver.steps)}`,
    ),
    list: choices.map((pass) => `**${counted(pass.absorbed, "step")}**: ${both(pass.recipient, pass.giver)}`),
    answers: choices.map(({ absorbed }) => ({
      value: String(absorbed),
      label: counted(absorbed, "step"),
      tone: "main",
    })),
    terms: `${giver.number} ${recipient.number}`,
  };
}

export function giftMessage({ giver, recipient, gm, system }: Handover & { system: PointsSystem }): Message {
  const gift = `${bold(giver.character.name)}${viaGm(gm)} gives ${system.unit[0]} to ${bold(recipient.character.name)}`;
  return { text: lines(`🤝 ${gift}`, small(mention(recipient.character))), pings: [recipient.character.userId] };
}

export function whoGetsQuestion(allies: Character[]): Question {
  const choices = characterChoices(allies);
  return { id: "who gets", text: "Who gets it?", ...oneOf("Pick an ally", choices) };
}
