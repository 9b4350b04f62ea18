import { keyOf } from "../core/keys.ts";
import type { Message } from "../core/message.ts";
import { bold, code, lines, pageButtons, paginate, plain, small } from "../core/text.ts";
import type { Character } from "../store/characters.ts";
import type { Macro } from "../store/macros.ts";

export function macroSavedMessage(character: Character, macro: Macro, replaced: Macro | undefined): Message {
  return {
    private: true,
    text: lines(
      `💾 Saved ${bold(macro.name)} for ${plain(character.name)}: ${code(macro.dice, 200)}`,
      `Type its name in \`/roll\`, alone or with more: ${code(`${macro.name} +2`)}.`,
      replaced && small(`It replaces ${code(replaced.dice, 200)}.`),
    ),
  };
}

export function macroDeletedMessage({ name, dice }: Macro): Message {
  return { private: true, text: `🗑️ Deleted ${bold(name)}, which was ${code(dice, 200)}.` };
}

export function macroListMessage(character: Character | undefined, macros: Macro[], page: number): Message {
  if (!character || macros.length === 0) {
    return { private: true, text: "No saved rolls yet. Save one with `/macro save`, then type its name in `/roll`." };
  }
  const pages = paginate(macros.map(({ name, dice }) => `${bold(name)} ${code(dice, 200)}`));
  const at = Math.min(page, pages.length - 1);
  return {
    private: true,
    text: lines(`💾 ${plain(character.name)}'s saved rolls`, ...(pages[at] ?? [])),
    buttons: pageButtons(at, pages.length, (to) => keyOf("macros", character.campaignId, character.number, to)),
  };
}
