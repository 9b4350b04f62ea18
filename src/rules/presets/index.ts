import type { Currency, Preset } from "../currency.ts";
import { bardicInspiration } from "./bardic-inspiration.ts";
import { bennies } from "./bennies.ts";
import { dnd2014 } from "./dnd-2014.ts";
import { dnd2024 } from "./dnd-2024.ts";
import { fatePoints } from "./fate-points.ts";
import { fear } from "./fear.ts";
import { heroTokens } from "./hero-tokens.ts";
import { hope } from "./hope.ts";
import { inspiration } from "./inspiration.ts";
import { luck } from "./luck.ts";
import { luckTokens } from "./luck-tokens.ts";
import { momentum } from "./momentum.ts";
import { pf2e } from "./pf2e.ts";

/** The points systems of `/campaign rules`. A campaign plays one at most. */
export const SYSTEMS: readonly Currency[] = [inspiration, dnd2014, dnd2024, pf2e];

/** What `/currency add` knows by name. */
export const PRESETS: readonly Preset[] = [
  bennies,
  fatePoints,
  bardicInspiration,
  luck,
  luckTokens,
  heroTokens,
  hope,
  fear,
  momentum,
];

export function systemOf(id: string | null | undefined): Currency | undefined {
  return SYSTEMS.find((system) => system.id === id);
}
