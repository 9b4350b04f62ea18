import { toPng } from "../core/chart.ts";
import type { Message } from "../core/message.ts";
import type { Control, Shown } from "./controls.ts";
import { saveFile } from "./files.ts";
import { drawMarkdown, harmless, type Look, type Pen, paint } from "./markdown.ts";

const WIDTH = 76;

/** Everything that the table prints passes through here. */
export class Screen {
  readonly #write: (text: string) => void;
  readonly #pen: Pen;
  readonly #folder: string;

  constructor(write: (text: string) => void, pen: Pen, folder: string) {
    this.#write = write;
    this.#pen = pen;
    this.#folder = folder;
  }

  paint(look: Look, text: string): string {
    return paint(this.#pen, look, harmless(text));
  }

  /** The table's own words, as opposed to the bot's. */
  note(text: string): void {
    this.#print([this.paint("dim", text)]);
  }

  warn(text: string): void {
    this.#print([this.paint("red", `! ${text}`)]);
  }

  markdown(text: string): void {
    this.#print([drawMarkdown(text, this.#pen)]);
  }

  async message(message: Message, { owner, controls }: Shown, remark?: string): Promise<void> {
    const remarks = [owner && `only ${owner.name} sees this`, remark].filter(Boolean).join(", ");
    const button = (control: Control, extra = "") =>
      `${this.paint("green", `[${control.number}]`)} ${harmless(control.label)}${extra}`;
    const menus = (message.menus ?? []).flatMap(({ key, placeholder, several, choices }) => {
      const picked = (control: Control) => choices.some((choice) => choice.picked && choice.value === control.value);
      const own = controls.filter((control) => control.key === key);
      return [
        this.paint("dim", `${placeholder} (pick ${several ? "one or more" : "one"})`),
        ...inRows(own, (control) => button(control, picked(control) ? " ✓" : "")),
      ];
    });
    const buttons = controls.filter(({ value }) => value === undefined);
    this.#print([
      remarks && this.paint("yellow", `(${remarks})`),
      drawMarkdown(message.text, this.#pen),
      ...menus,
      ...inRows(buttons, button),
    ]);
    for (const { name, data } of message.files ?? []) await this.#save(name, async () => data);
    for (const picture of message.pictures ?? []) await this.#save(picture.name, () => toPng(picture.svg));
  }

  async #save(name: string, data: () => Promise<Uint8Array>): Promise<void> {
    try {
      this.note(`Saved ${saveFile(this.#folder, name, await data())}`);
    } catch (error) {
      this.warn(`${name} could not be saved in ${this.#folder}: ${(error as Error).message}`);
    }
  }

  #print(blocks: string[]): void {
    this.#write(
      `${blocks
        .filter(Boolean)
        .join("\n")
        .replace(/^(?=.)/gm, "  ")}\n`,
    );
  }
}

function inRows(controls: Control[], draw: (control: Control) => string): string[] {
  const rows: string[][] = [];
  let room = 0;
  for (const control of controls) {
    const width = control.label.length + "[00]   ".length;
    if (width > room) {
      rows.push([]);
      room = WIDTH;
    }
    rows.at(-1)?.push(draw(control));
    room -= width;
  }
  return rows.map((row) => row.join("  "));
}
