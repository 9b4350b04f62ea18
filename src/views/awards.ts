import { keyOf } from "../core/keys.ts";
import type { Message } from "../core/message.ts";
import { bold, lines, plain, shortList, small } from "../core/text.ts";
import type { Award, Shift } from "../game/awards.ts";
import { MAX_STEPS } from "../rules/favor.ts";
import { countOf, type PointsSystem } from "../rules/points.ts";
import type { Character } from "../store/characters.ts";
import { dieShift, FAVOR_EMOJI, pointsShift } from "./holdings.ts";
import { characterChoices, type Question } from "./question.ts";

const FLAVOUR = [
  "",
  "Fortune glances your way.",
  "Luck has learned your name.",
  "Doors open before you knock.",
  "The stars are taking sides.",
  "Even the gods stop to watch.",
];

/** Discord notifies at most 100, and a message has room for fewer. */
const MOST_PINGS = 20;

export function mention({ userId }: Pick<Character, "userId">): string {
  return `<@${userId}>`;
}

export function postLink(post: string): string {
  return `[this post](<https://discord.com/channels/${post}>)`;
}

function shiftText(system: PointsSystem | undefined, shift: Shift): string {
  return system ? pointsShift(system, shift) : dieShift(shift);
}

function remark({ system, amount }: Award, { character, before }: Shift): string | undefined {
  if (!system && before.steps === MAX_STEPS) return "It can grow no more, so the d12 holds until it's spent.";
  if (!system) return FLAVOUR[character.steps];
  if (character.spare > before.spare) return "They can't hold more, so the spare can go to an ally this session.";
  return character.points - before.points < amount ? `${system.cap} is the most that anyone can hold.` : undefined;
}

function pointsGain(system: PointsSystem, { character, before }: Shift): string {
  const gained = character.points - before.points;
  if (gained === 0) return `already holds **${countOf(system, character.points)}**`;
  if (system.cap === 1) return `earns **${system.unit[0]}**`;
  return `earns ${countOf(system, gained)}: ${before.points} → **${character.points}**`;
}

function whyLine({ reason, post }: Award): string | undefined {
  const why = [reason && plain(reason), post && `for ${postLink(post)}`].filter(Boolean).join(" ");
  return why && `> ${why}`;
}

export function awardMessage(award: Award): Message {
  const { system, recipients } = award;
  const emoji = system?.emoji ?? FAVOR_EMOJI;
  const pings = [...new Set(recipients.map(({ character }) => character.userId))].slice(0, MOST_PINGS);
  const mentions = pings.map((userId) => mention({ userId })).join(" ");
  const spare = recipients.find(({ character, before }) => character.spare > before.spare)?.character;
  const buttons = spare ? [{ key: keyOf("give", spare.campaignId), label: "Give the spare", emoji }] : [];
  const [only, second] = recipients;
  if (only && !second) {
    const gain = `${emoji} ${bold(only.character.name)} ${system ? pointsGain(system, only) : `earns Favor: ${dieShift(only)}`}`;
    return {
      pings,
      buttons,
      text: lines(gain, whyLine(award), small([mentions, remark(award, only)].join(" ").trim())),
    };
  }
  const heading = `${emoji} ${recipients.length} characters earn ${system?.unit[1] ?? "Favor"}`;
  const list = recipients.map((shift) => `${bold(shift.character.name)}: ${shiftText(system, shift)}`);
  return { pings, buttons, text: lines(heading, whyLine(award), shortList(list, 800), small(mentions)) };
}

export function setMessage(system: PointsSystem | undefined, shift: Shift, gm: string): Message {
  const change = `${system?.emoji ?? FAVOR_EMOJI} ${bold(shift.character.name)}: ${shiftText(system, shift)}`;
  return { text: lines(change, small(`Set by ${plain(gm)}`)) };
}

export const EVERYONE = "all" as const;

export function whoEarnsQuestion(party: Character[]): Question {
  const choices = characterChoices(party);
  return {
    id: "who earns",
    text: "Who earned it?",
    menu: { placeholder: "Pick who earned it", choices, picks: "several" },
    answers: [{ value: EVERYONE, label: "Everyone here" }],
  };
}

export function whichPrizeQuestion(system: PointsSystem): Question {
  const answers = [
    { value: "favor", label: "Favor" },
    { value: "points", label: system.name },
  ];
  return { id: "which prize", text: "Which did they earn?", answers };
}

export function whosePostQuestion(author: string, among: Character[]): Question {
  const choices = characterChoices(among);
  return {
    id: "whose post",
    text: `That post is signed ${bold(author)}, which doesn't point to one character. Who earned it?`,
    menu: { placeholder: "Pick a character", choices, picks: "one" },
    answers: [],
  };
}
