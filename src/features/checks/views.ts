import { targetText } from "../../core/holdings.ts";
import { keyOf } from "../../core/keys.ts";
import type { Button, Message } from "../../core/message.ts";
import { buttonsOrMenu, CONFIRM, characterChoices, type Question } from "../../core/question.ts";
import { bold, code, counted, dotted, joined, lines, mention, names, paginate, plain, small } from "../../core/text.ts";
import { clip } from "../../core/words.ts";
import { callOf } from "../../rules/chances.ts";
import { groupSucceeds, verdictOn } from "../../rules/checks.ts";
import { isLadder } from "../../rules/currency.ts";
import { succeeded } from "../../rules/outcomes.ts";
import { type Part, rolledOf, totalOf, triesOf } from "../../rules/roll.ts";
import type { Character } from "../../store/characters.ts";
import type { Check } from "../../store/encounters.ts";
import type { Roll } from "../../store/rolls.ts";
import { addedText, diceText, spendControls } from "../rolls/roll-views.ts";
import { degreeMark, naturalMark } from "../rolls/verdicts.ts";
import type { Resolved } from "./resolving.ts";
import type { ShownCheck, ShownLine } from "./shown.ts";

/** Leaves room for clickable commands. */
const MESSAGE_TEXT_ROOM = 1900;
const PAGE_ROOM = 1100;
const PINGS_IN_CHECK = 15;
const MOST_DECIDED = 12;

/** The dice and the spends of one roll, on one line. */
export function detailsOf(part: Part): string {
  const { tries, kept } = triesOf(part);
  const struckOut = tries
    .filter((each) => each !== kept)
    .slice(-2)
    .map(({ rolled }) => `~~${rolled.total}~~`);
  const dice = `${tries.length > 1 ? `${struckOut.join(" ")} 🔁 ` : ""}${diceText(part, rolledOf(part), 60)}`;
  return dotted(dice, addedText(part));
}

function openMark({ part, usable }: ShownLine): string | false {
  const call = part && callOf(part, usable);
  if (!part || !call) return false;
  return call === "open" ? `🎯 ${Math.max(1, (part.dc ?? 0) - totalOf(part))} to go` : degreeMark(call);
}

function lineText(line: ShownLine, isOpen: boolean, brief: boolean): string {
  const { name, part, verdict, damage } = line;
  if (!part) return `🤫 ${bold(name)} has rolled`;
  const mark = verdict && degreeMark(verdict.degree);
  // A colon keeps the number in "Goblin 2" apart from the total.
  const head = [
    mark?.slice(0, 1),
    `${plain(name)}${/\d$/.test(name) ? ":" : ""}`,
    `**${totalOf(part)}**`,
    naturalMark(part),
    mark?.slice(2),
  ]
    .filter(Boolean)
    .join(" ");
  return dotted(
    head,
    !verdict && isOpen && openMark(line),
    damage !== undefined && `takes ${damage}`,
    verdict?.savedByFavor && "saved by Favor!",
    !brief && detailsOf(part),
  );
}

function heading({ name, dice, dc, blind, status, damage }: ShownCheck): string {
  const title = `${status === "open" ? "🎲" : "📋"} ${name === dice ? `**Roll** ${code(name)}` : bold(name)}`;
  return lines(
    dotted(
      title,
      dice !== undefined && name !== dice && code(dice),
      dc !== undefined && targetText({ dc }),
      blind && "blind",
      status !== "open" && status,
    ),
    damage &&
      (damage.rolled
        ? `💥 ${damage.rolled.total} damage · ${damage.rolled.text}`
        : status === "open" && `💥 ${code(damage.dice.replace(" # ", " ").replace(/ damage$/i, ""), 60)} damage`),
  );
}

/** The party is judged as a group, or the creatures where only they rolled. */
function tallyText({ lines: all, damage }: ShownCheck): string | false {
  const party = all.filter(({ isCreature }) => !isCreature);
  const verdicts = (party.length > 0 ? party : all).flatMap(({ verdict }) => verdict ?? []);
  const made = verdicts.filter(({ degree }) => succeeded(degree)).length;
  const whose = party.length > 0 && party.length < all.length ? " in the party" : "";
  // Each creature saves for itself, and "half" would read as the damage.
  const asGroup = damage ? "" : `: ${groupSucceeds(made, verdicts.length) ? "half or more" : "fewer than half"}`;
  return verdicts.length > 1 && `${made} of ${verdicts.length}${whose} made it${asGroup}.`;
}

function footer(check: ShownCheck): string {
  const { waiting, status, blind } = check;
  if (status !== "open")
    return lines(
      status === "resolved" && tallyText(check),
      status === "resolved" && blind && small("The GM has the results."),
    );
  const shown = [...new Set(waiting.map(({ userId }) => userId))];
  const rest = shown.length - PINGS_IN_CHECK;
  if (shown.length > 0)
    return small(
      `Waiting for ${shown.slice(0, PINGS_IN_CHECK).map(mention).join(" ")}${rest > 0 ? ` and ${rest} more` : ""}`,
    );
  if (check.lines.length === 0) return small("Tap Roll to take part.");
  return small(check.offers.length > 0 ? "Spend now, before the GM resolves it." : "Waiting for the GM to resolve it.");
}

function controls({ campaignId, number, status, offers }: ShownCheck): Pick<Message, "buttons" | "menus"> {
  const view: Button = { key: keyOf("check-view", campaignId, number), label: "View" };
  if (status !== "open") return { buttons: status === "resolved" ? [view] : [] };
  const spends = spendControls(offers, (part) => keyOf("check-spend", campaignId, number, part));
  const pass = offers.some(({ currency }) => isLadder(currency))
    ? [{ key: keyOf("check-pass", campaignId, number), label: "Pass Favor", emoji: "🤝" }]
    : [];
  return {
    menus: spends.menus,
    buttons: [
      { key: keyOf("check-roll", campaignId, number), label: "Roll", emoji: "🎲", tone: "main" },
      { key: keyOf("check-roll", campaignId, number, "more"), label: "More…" },
      ...spends.buttons.map((button) => ({ ...button, tone: undefined })),
      ...pass,
      { key: keyOf("check-resolve", campaignId, number), label: "Resolve" },
      view,
    ],
  };
}

/** Whole lines where they fit in one message, or else short ones, which go on in further messages if they must. */
export function fitted(head: string, foot: string, linesOf: (brief: boolean) => string[]): string[] {
  for (const brief of [false, true]) {
    const text = lines(head, ...linesOf(brief), foot);
    if (text.length <= MESSAGE_TEXT_ROOM) return [text];
  }
  const pages = paginate(linesOf(true), PAGE_ROOM);
  return pages.map((page, index) =>
    lines(index === 0 ? head : small("continued"), ...page, index === pages.length - 1 && foot),
  );
}

function textsOf(check: ShownCheck): string[] {
  return fitted(heading(check), footer(check), (brief) =>
    check.lines.map((line) => lineText(line, check.status === "open", brief)),
  );
}

export function checkKey({ campaignId, number }: { campaignId: string; number: number }): string {
  return `check ${campaignId} ${number}`;
}

export function checkMessages(check: ShownCheck): Message[] {
  return textsOf(check).map((text) => ({ text, ...controls(check) }));
}

/** The check's own message pings the first few. The rest follow in a message of their own. */
export function pingsOf({ waiting }: ShownCheck): { first: string[]; followUp: Message[] } {
  const all = [...new Set(waiting.map(({ userId }) => userId))];
  const rest = all.slice(PINGS_IN_CHECK);
  return {
    first: all.slice(0, PINGS_IN_CHECK),
    followUp: rest.length > 0 ? [{ text: small(`You too: ${rest.map(mention).join(" ")}`), pings: rest }] : [],
  };
}

export function gmMessages(check: ShownCheck): Message[] {
  const note = check.dc === undefined ? small("It has no DC yet. `/resolve` can give it one.") : tallyText(check);
  return fitted(heading(check), note || "", (brief) => check.lines.map((line) => lineText(line, false, brief))).map(
    (text) => ({ private: true, text }),
  );
}

/** For a typed command, whose check may have scrolled out of sight. */
export function resolvedMessage(check: ShownCheck): Message {
  const party = check.lines.filter(({ isCreature }) => !isCreature);
  const saved = party.filter(({ verdict }) => verdict?.savedByFavor).map(({ name }) => name);
  const [only] = check.lines.length === 1 ? check.lines : [];
  const result = only?.verdict ? `${plain(only.name)} ${degreeMark(only.verdict.degree)}` : tallyText(check);
  return {
    text: lines(
      `📋 ${bold(check.name)} is resolved.${result ? ` ${result}` : ""}`,
      saved.length > 0 && `✨ Favor saved ${names(saved)}.`,
    ),
  };
}

export function answeredMessage(roll: Roll, { name }: { name: string }): Message {
  const result = roll.state.blind ? "Only the GM sees it." : `It's **${totalOf(roll.state.parts[0])}**.`;
  return { private: true, text: `🎲 ${plain(roll.name)}'s roll is on the ${plain(name)} check. ${result}` };
}

export function isItTheCheckQuestion({ number, state }: Check): Question {
  return {
    id: "for the check",
    text: `🤫 Is that your roll for the blind ${bold(state.name)} check?`,
    answers: [
      { ...CONFIRM, label: "Yes, roll it blind" },
      { value: "no", label: "No, roll in the open" },
    ],
    terms: number,
  };
}

export function notOnCheckMessage({ name }: { name: string }): Message {
  return {
    private: true,
    text: small(`That isn't on the ${plain(name)} check, which still waits for you. Tap its Roll.`),
  };
}

export function misspeltQuestion(typed: string, skill: string): Question {
  return {
    id: "misspelt check",
    text: `Did you mean ${bold(skill)}?`,
    answers: [
      { ...CONFIRM, label: skill },
      { value: "no", label: `Keep “${clip(typed, 32)}”` },
    ],
  };
}

export function bonusOrTotalQuestion(number: string): Question {
  return {
    id: "bonus or total",
    text: `🎲 Is ${number} your bonus, or the total that you rolled?`,
    answers: [
      { ...CONFIRM, label: `My bonus is +${number}` },
      { value: "total", label: `I rolled ${number}` },
    ],
  };
}

export const ROLL_FOR_THEM = "roll" as const;

function waitingNames({ waiting }: ShownCheck): string {
  const shown = waiting.slice(0, 6).map(({ userId, name }) => (name === undefined ? mention(userId) : plain(name)));
  return joined(waiting.length > 6 ? [...shown, `${waiting.length - 6} more`] : shown);
}

export function leaveOutQuestion(check: ShownCheck, canRoll: boolean): Question {
  const several = check.waiting.length > 1;
  return {
    id: "leave out",
    text: `${waitingNames(check)} ${several ? "haven't" : "hasn't"} rolled. Resolve ${bold(check.name)} without them?`,
    answers: [CONFIRM, ...(canRoll ? [{ value: ROLL_FOR_THEM, label: "Roll for them" }] : [])],
    terms: check.number,
  };
}

export const ALL_OF_THEM = "all" as const;

export function rollForQuestion(characters: Character[]): Question {
  return {
    id: "roll for",
    text: "Roll for whom?",
    menu: { placeholder: "Pick who to roll for", choices: characterChoices(characters), picks: "several" },
    answers: [
      {
        value: ALL_OF_THEM,
        label: characters.length > 1 ? "All of them" : clip(characters[0]?.name ?? "", 40),
        tone: "main",
      },
    ],
  };
}

export function rolledForMessage(count: number, check: ShownCheck): Message {
  const rest =
    check.waiting.length > 0 &&
    small(
      `I don't have a bonus for ${waitingNames(check)}, or you left them out. \`/roll\` with their character and the check's name answers it.`,
    );
  return {
    private: true,
    text: lines(`🎲 Rolled for ${counted(count, "character")}. Resolve when they've had the chance to spend.`, rest),
  };
}

export function passToQuestion(allies: Character[]): Question {
  return { id: "pass to", text: "Pass Favor to whom?", ...buttonsOrMenu("Pick an ally", characterChoices(allies)) };
}

function decidedLine({ roll, part }: Resolved["decided"][number]): string {
  const verdict = verdictOn(part);
  const mark = verdict ? degreeMark(verdict.degree) : "";
  const head = [
    mark.slice(0, 1),
    plain(roll.name),
    `**${totalOf(part)}**`,
    `against ${targetText(part)}`,
    mark.slice(2),
  ]
    .filter(Boolean)
    .join(" ");
  return dotted(head, part.label && plain(clip(part.label, 24)), verdict?.savedByFavor && "saved by Favor!");
}

/** The outcomes of secret rolls go to the GM alone. */
export function resolvedRollsMessages({ closed, decided }: Resolved): Message[] {
  const told = (secret: boolean) =>
    decided
      .filter(({ roll }) => roll.secret === secret)
      .slice(-MOST_DECIDED)
      .map(decidedLine);
  const summary = `${closed.length === 1 ? "That roll is" : `${closed.length} rolls are`} resolved, so no more spends on ${closed.length === 1 ? "it" : "them"}.`;
  const [open, hidden] = [told(false), told(true)];
  return [
    { text: lines(...open, open.length > 0 ? small(summary) : `📋 ${summary}`) },
    ...(hidden.length > 0 ? [{ private: true, text: lines(...hidden) }] : []),
  ];
}
