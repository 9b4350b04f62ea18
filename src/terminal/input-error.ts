/** A line that the table cannot act on. The message says what to type instead, and nothing has changed. */
export class InputError extends Error {}
