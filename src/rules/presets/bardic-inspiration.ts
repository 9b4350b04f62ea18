import type { Preset } from "../currency.ts";

export const bardicInspiration: Preset = {
  name: "Bardic Inspiration",
  emoji: "🎵",
  unit: ["Bardic Inspiration", "Bardic Inspiration"],
  holder: "character",
  scale: { kind: "die", sides: 6 },
  end: "keep",
  spends: [
    {
      id: "use",
      name: "Bardic Inspiration",
      emoji: "🎵",
      cost: 1,
      when: "anytime",
      on: "d20",
      perRoll: 1,
      effects: [{ kind: "add-held-die" }],
    },
  ],
};
