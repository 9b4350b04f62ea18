// What each act does to a holder's balances. Every function gives the new values of those that it changes.
import { type Balances, type Currency, capOf, MAX_POINTS, type Spend } from "./currency.ts";
import { type BlockedPass, type Pass, pass } from "./presets/favor.ts";
import { convert } from "./presets/inspiration.ts";

export function heldOf(currency: Currency, balances: Balances): number {
  return balances[currency.balance] ?? 0;
}

/** Awards that did not fit, and may still go to someone else. */
export function spareOf(currency: Currency, balances: Balances): number {
  return currency.gives === "spare" ? (balances.spare ?? 0) : 0;
}

export function gain(currency: Currency, balances: Balances, amount: number): Balances {
  const held = heldOf(currency, balances);
  const fits = Math.min(amount, capOf(currency) - held);
  const gained = { [currency.balance]: held + fits };
  if (currency.gives !== "spare") return gained;
  return { ...gained, spare: Math.min(spareOf(currency, balances) + amount - fits, MAX_POINTS) };
}

/** What the spend would take. Something that costs everything still needs one. */
export function costOf({ cost }: Spend, held: number): number {
  return cost === "all" ? Math.max(held, 1) : cost;
}

export function canAfford(spend: Spend, held: number): boolean {
  return costOf(spend, held) <= held;
}

export function pay(currency: Currency, balances: Balances, spend: Spend): Balances {
  const held = heldOf(currency, balances);
  return { [currency.balance]: held - costOf(spend, held) };
}

export interface Transfer {
  pass: Pass;
  giver: Balances;
  recipient: Balances;
}

/** A pass of Favor, or a gift of any other currency. */
export function transfer(
  currency: Currency,
  [giver, recipient]: [Balances, Balances],
  offered: number,
  keepsLast: boolean,
): Transfer | BlockedPass {
  const from = currency.gives === "spare" ? "spare" : currency.balance;
  const result = pass(giver[from] ?? 0, heldOf(currency, recipient), offered, keepsLast, capOf(currency));
  if (typeof result === "string") return result;
  return { pass: result, giver: { [from]: result.giver }, recipient: { [currency.balance]: result.recipient } };
}

/** What a session's start brings. `players` counts those whom a pool has not yet been filled for. */
export function refill(currency: Currency, balances: Balances, players = 1): Balances {
  const { refill: how, amount = 0, perPlayer } = currency.start ?? {};
  const due = perPlayer ? amount * players : amount;
  return gain(currency, balances, how === "top-up" ? Math.max(0, due - heldOf(currency, balances)) : due);
}

/** What a session's end makes of a balance. */
export interface Unspent {
  kept: number;
  lapsed: number;
  converted: number;
  /** The share of the level gap that the converted points are worth. */
  percent: number;
  /** In hundredths. Null when the level gap is not known. */
  cp: number | null;
}

export function allKept(held: number): Unspent {
  return { kept: held, lapsed: 0, converted: 0, percent: 0, cp: 0 };
}

/** `unearned` is the starting point of a player who never came. */
export function settle({ end }: Currency, held: number, levelGap: number | null, unearned = 0): Unspent {
  if (end === "keep") return allKept(held);
  if (end === "lose") return { ...allKept(0), lapsed: held };
  const lapsed = Math.min(held, unearned);
  const converted = held - lapsed;
  return { kept: 0, lapsed, converted, ...convert(converted, end.percent, levelGap) };
}
