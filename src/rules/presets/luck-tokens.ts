import type { Preset } from "../currency.ts";

/** From Shadowdark. */
export const luckTokens: Preset = {
  name: "Luck tokens",
  emoji: "🕯️",
  unit: ["Luck token", "Luck tokens"],
  holder: "character",
  scale: { kind: "count", cap: 1 },
  end: "keep",
  gives: "held",
  spends: [
    {
      id: "reroll",
      name: "Reroll",
      emoji: "🔁",
      cost: 1,
      when: "after",
      on: "any",
      perRoll: 1,
      effects: [{ kind: "reroll", scope: "roll", keep: "new" }],
    },
  ],
};
