export type { Interaction } from "../game/table.ts";
