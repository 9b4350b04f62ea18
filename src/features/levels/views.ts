import { cpText } from "../../core/holdings.ts";
import { keyOf } from "../../core/keys.ts";
import type { Message } from "../../core/message.ts";
import { bold, counted, dotted, lines, mention, shortList, small } from "../../core/text.ts";
import type { Character } from "../../store/characters.ts";
import { reasonLine } from "../currencies/award-views.ts";
import type { CpGain } from "./levels.ts";

export function levelsMessage(totals: number[], isNew: boolean): Message {
  if (totals.length === 0) {
    return {
      private: !isNew,
      text: "🪜 There's no table of levels. A GM enters one with `/campaign levels`, like 0, 20, 45, 75.",
    };
  }
  const list =
    totals.length <= 12
      ? lines(...totals.map((total, index) => `Level ${index + 1}: **${total} CP**`))
      : dotted(...totals.map((total, index) => `${index + 1}: ${total}`));
  const note = small(
    "Level gaps follow from this. One entered by hand wins, until a GM sets it to 0 in `/character edit`.",
  );
  return { private: !isNew, text: lines("🪜 Where each level begins", list, note) };
}

export function newLevelText(level: number | undefined): string | false {
  return level !== undefined && `🎉 level ${level}!`;
}

export function cpMessage(gains: CpGain[], reason?: string): Message {
  const list = gains.map(({ character, amount, level }) =>
    dotted(`${bold(character.name)} gains **${cpText(amount)}**, and has ${character.cp / 100}`, newLevelText(level)),
  );
  const pings = [...new Set(gains.map(({ character }) => character.userId))].slice(0, 20);
  const heading = gains.length > 1 ? `${counted(gains.length, "character")} gain CP\n` : "";
  return {
    pings,
    text: lines(`📈 ${heading}${shortList(list, 800)}`, reasonLine({ reason }), small(pings.map(mention).join(" "))),
  };
}

/** Adds the offer to pay out old percentages, if any are owed. */
export function withOwedCp(message: Message, owed: [Character, number][], only?: Character): Message {
  const [[first, amount] = [], another] = owed;
  if (!first) return message;
  const who = another ? `${owed.length} characters have CP` : `${bold(first.name)} has ${cpText(amount ?? 0)}`;
  return {
    ...message,
    text: lines(message.text, small(`${who} waiting, from points converted with no level gap.`)),
    buttons: [{ key: keyOf("add-cp", first.campaignId, only?.number), label: "Add the CP", tone: "main" }],
  };
}
