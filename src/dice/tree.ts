/** What to roll. Trees are stored, so a field's name and meaning never change. */
export type Dice = number | Pool | Operation | Call | Tagged;

/** Dice of one kind. Whatever order they were typed in, modifiers apply in the order of these fields. */
export interface Pool {
  count: number;
  sides: number | "F";
  /** These faces are rolled again, once. */
  once?: Faces;
  /** These faces are rolled again until another comes up. */
  until?: Faces;
  /** Each of these faces adds a die to the pool. */
  explode?: Faces;
  min?: number;
  max?: number;
  keep?: Keep[];
}

/** A run of faces, both ends included. */
export type Faces = [from: number, to: number];

export type Keep = [rule: "kh" | "kl" | "dh" | "dl", count: number];

export type Operator = "+" | "-" | "*" | "/";

export type Rounding = "floor" | "ceil" | "round";

export interface Operation {
  op: Operator;
  left: Dice;
  right: Dice;
}

export interface Call {
  call: Rounding | "negate";
  of: Dice;
}

export interface Tagged {
  tag: string;
  of: Dice;
}

/** Everything that one typed roll says. */
export interface TypedRoll {
  dice: Dice;
  repeat: number;
  label: string | undefined;
  dc: number | undefined;
  /** A `+favor` term was typed. It is not part of the tree. */
  favor: boolean;
  /** Advantage met disadvantage. */
  cancelled: boolean;
  /** What `dc` is. Undefined means a DC to meet, and "under" succeeds on a total of `dc` or less. */
  against?: "ac" | "under" | undefined;
  /** The lowest natural that is a critical hit, from `crit 19`. */
  critRange?: number | undefined;
  /** `crit` was typed on damage, and `dice` is already doubled. */
  critical?: boolean | undefined;
}

/** Everything that one command says: its first roll, and any that follow. */
export interface Reading extends TypedRoll {
  others: TypedRoll[];
  /** The text asked for the result to be hidden. */
  secrecy?: "secret" | "blind" | "spoiler" | undefined;
}

export function rollsOf({ others, secrecy: _, ...first }: Reading): TypedRoll[] {
  return [first, ...others];
}

export type Game = "dnd" | "pf2e";

/** What came up. Stored, like the tree. */
export interface Rolled {
  total: number;
  /** One list for each pool, left to right. A die that exploded is followed by the die that it added. */
  dice: Die[][];
}

/** A face, or every face of a die that was rerolled, with the one that stands last. */
export type Die = number | number[];

// Pools come in many shapes, and on those the engine reads a field much faster than it answers `in`.
export function isPool(dice: Exclude<Dice, number>): dice is Pool {
  return (dice as Pool).sides !== undefined;
}

export function poolsOf(dice: Dice, found: Pool[] = []): Pool[] {
  if (typeof dice === "number") return found;
  if (isPool(dice)) found.push(dice);
  else if ("of" in dice) poolsOf(dice.of, found);
  else poolsOf(dice.right, poolsOf(dice.left, found));
  return found;
}

export function replacePool(dice: Dice, old: Pool, fresh: Pool): Dice {
  if (typeof dice === "number") return dice;
  if (isPool(dice)) return dice === old ? fresh : dice;
  if ("of" in dice) return { ...dice, of: replacePool(dice.of, old, fresh) };
  return { op: dice.op, left: replacePool(dice.left, old, fresh), right: replacePool(dice.right, old, fresh) };
}
