import type { ButtonName } from "../core/keys.ts";
import type { Message } from "../core/message.ts";
import type { Interaction } from "../game/table.ts";
import type { Rules } from "../rules/rules.ts";
import type { Asker } from "./asking.ts";
import type { Declaration, OptionDeclaration, OptionType } from "./declaration.ts";
import type { Reply, Suggestion } from "./reply.ts";
import type { Options, OptionValues, Typing } from "./request.ts";

/** Short transactions, between which other tables get their turn. */
export interface Steps {
  read<T>(work: (scene: Interaction) => T): Promise<T>;
  write<T>(work: (scene: Interaction) => T): Promise<T>;
}

export interface Context extends Interaction, Asker {
  /** Slow work, done after this transaction. */
  later(work: (steps: Steps) => Promise<Reply>): Reply;
  /** The message whose button was pressed. */
  messageId: string | undefined;
  commands: readonly Command[];
}

export type Suggest = (scene: Interaction, typing: Typing) => Suggestion[];

export interface Option<Type extends OptionType = OptionType> extends OptionDeclaration {
  type: Type;
  suggest?: Suggest;
}

export type RequiredOption<Type extends OptionType> = Option<Type> & { required: true };

/** `parts` come from the button's key, and prove nothing about who may press it. */
export type Press = (context: Context, parts: string[]) => Reply;

type Arguments<Declared extends Record<string, Option>> = {
  [Name in keyof Declared]:
    | OptionValues[Declared[Name]["type"]]
    | (Declared[Name] extends { required: true } ? never : undefined);
};

interface Specification<Declared, Given> extends Omit<Declaration, "options"> {
  options: Declared;
  /** Says so in its description and in `/help`. The game does the checking. */
  gm?: boolean;
  /** Whether `/help` lists it on its first screen. */
  featured?: (rules: Rules) => boolean;
  /** Writes nothing and asks nothing, so it works even when the disk is full. */
  reads?: boolean;
  run(context: Context, given: Given): Reply;
  buttons?: Partial<Record<ButtonName, Press>>;
}

export type Command = Specification<Record<string, Option>, Options>;

export function command<const Declared extends Record<string, Option>>(
  specification: Specification<Declared, Arguments<Declared>>,
): Command {
  const { gm, description } = specification;
  // The cast holds because dispatch checks every option against its declaration.
  return { ...specification, description: gm ? `GM: ${description}` : description } as Command;
}

export function say(...messages: Message[]): Reply {
  return { messages };
}

/** Answers a button by changing its message. */
export function turnInto(update: Message, ...messages: Message[]): Reply {
  return { update, messages };
}
