import { announced, type Preset } from "../currency.ts";

/** From Daggerheart. */
export const hope: Preset = {
  name: "Hope",
  emoji: "🌅",
  unit: ["Hope", "Hope"],
  holder: "character",
  scale: { kind: "count", cap: 6 },
  end: "keep",
  spends: [
    announced("use", "Use", "🌅"),
    announced("help", "Help an ally", "🤝"),
    announced("experience", "Experience", "📚"),
    announced("tag-team", "Tag team", "👥", { cost: 3 }),
  ],
};
