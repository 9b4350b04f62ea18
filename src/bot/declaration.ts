import type { OptionValues } from "./request.ts";

export type OptionType = keyof OptionValues;

/** An option as people see it. The bot checks every bound itself, so an adapter need only pass them on. */
export interface OptionDeclaration {
  type: OptionType;
  description: string;
  required?: boolean;
  /** The only values allowed. */
  choices?: readonly { value: string; label: string }[];
  /** The bounds of a number. For text, `max` is its greatest length. */
  min?: number;
  max?: number;
  /** Present when the option has autocomplete. */
  suggest?: unknown;
}

export interface Declaration {
  /** "roll" or "favor award". With a `post` option it is an Apps command, and this is its label. */
  name: string;
  description: string;
  /** Also offered where a person uses the app on their own account, such as a direct message. */
  anywhere?: boolean;
  /** In order, required ones first. */
  options: Record<string, OptionDeclaration>;
}

export function isAppsCommand({ options }: Declaration): boolean {
  return "post" in options;
}
