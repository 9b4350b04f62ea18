/** Says why nothing happened and what to do next. `values` may be users' text, so they are kept apart until drawn. */
export class Refusal extends Error {
  readonly parts: readonly string[];
  readonly values: readonly (string | number)[];

  constructor(parts: readonly string[], values: readonly (string | number)[]) {
    super(parts.join("…"));
    this.parts = parts;
    this.values = values;
  }
}

export function refusal(parts: TemplateStringsArray, ...values: (string | number)[]): Refusal {
  return new Refusal(parts, values);
}

/** For a reason that is markdown already, with any users' text in it escaped. */
export function writtenRefusal(markdown: string): Refusal {
  return new Refusal([markdown], []);
}
