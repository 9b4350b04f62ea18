import { amountText, beforeAndAfter, poolName, singleText } from "../../core/holdings.ts";
import { keyOf } from "../../core/keys.ts";
import type { Message } from "../../core/message.ts";
import { characterChoices, type Question } from "../../core/question.ts";
import { bold, lines, mention, plain, postLink, shortList, small } from "../../core/text.ts";
import { type Currency, capOf, isLadder } from "../../rules/currency.ts";
import type { Character } from "../../store/characters.ts";
import type { Award, Moved } from "./awards.ts";

/** One line for each size of Favor Die. */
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

function nameOf(currency: Currency, { character }: Moved): string {
  return bold(character?.name ?? poolName(currency));
}

function shown(currency: Currency, moved: Moved): string {
  return `${nameOf(currency, moved)}: ${beforeAndAfter(currency, moved.before, moved.after)}`;
}

function remark({ currency, amount }: Award, { before, after, gainedSpare, character }: Moved): string | undefined {
  if (isLadder(currency))
    return before === after ? "It can grow no more, so the d12 holds until it's spent." : FLAVOUR[after];
  if (gainedSpare) return "They can't hold more, so the spare can go to an ally this session.";
  if (currency.scale.kind === "die") return before === after ? "One die never stacks." : undefined;
  return after - before < amount
    ? `${capOf(currency)} is the most that ${character ? "anyone" : "the pool"} can hold.`
    : undefined;
}

function gainText(currency: Currency, { before, after }: Moved): string {
  if (isLadder(currency)) return `earns Favor: ${beforeAndAfter(currency, before, after)}`;
  if (after === before)
    return `already holds ${currency.scale.kind === "die" ? bold(currency.name) : `**${amountText(currency, after)}**`}`;
  if (currency.scale.kind === "die") return `earns ${bold(currency.name)}, a d${currency.scale.sides}`;
  if (capOf(currency) === 1) return `earns ${bold(singleText(currency))}`;
  return `earns ${amountText(currency, after - before)}: ${before} → **${after}**`;
}

export function reasonLine({ reason, post }: { reason?: string | undefined; post?: string | undefined }): string {
  const why = [reason && plain(reason), post && `for ${postLink(post)}`].filter(Boolean).join(" ");
  return why && `> ${why}`;
}

export function awardMessage(award: Award): Message {
  const { currency, recipients } = award;
  const { emoji } = currency;
  const pings = [...new Set(recipients.flatMap(({ character }) => character?.userId ?? []))].slice(0, MOST_PINGS);
  const mentions = pings.map(mention).join(" ");
  const spare = recipients.find(({ gainedSpare }) => gainedSpare)?.character;
  const buttons = spare ? [{ key: keyOf("give", spare.campaignId), label: "Give the spare", emoji }] : [];
  const [only, second] = recipients;
  if (only && !second) {
    const footnote = [mentions, remark(award, only)].join(" ").trim();
    const text = lines(
      `${emoji} ${nameOf(currency, only)} ${gainText(currency, only)}`,
      reasonLine(award),
      footnote && small(footnote),
    );
    return { pings, buttons, text };
  }
  const heading = `${emoji} ${recipients.length} characters earn ${plain(currency.unit[1])}`;
  const list = recipients.map((moved) => shown(currency, moved));
  return { pings, buttons, text: lines(heading, reasonLine(award), shortList(list, 800), small(mentions)) };
}

export function setMessage(currency: Currency, moved: Moved, gm: string): Message {
  return { text: lines(`${currency.emoji} ${shown(currency, moved)}`, small(`Set by ${plain(gm)}`)) };
}

export const EVERYONE = "all" as const;

export function whoEarnsQuestion(party: Character[]): Question {
  return {
    id: "who earns",
    text: "Who earned it?",
    menu: { placeholder: "Pick who earned it", choices: characterChoices(party), picks: "several" },
    answers: [{ value: EVERYONE, label: "Everyone here" }],
  };
}

export function whosePostQuestion(author: string, among: Character[]): Question {
  return {
    id: "whose post",
    text: `That post is signed ${bold(author)}, which doesn't point to one character. Who earned it?`,
    menu: { placeholder: "Pick a character", choices: characterChoices(among), picks: "one" },
    answers: [],
  };
}
