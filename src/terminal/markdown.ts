import { styleText } from "node:util";

export type Look = "bold" | "dim" | "italic" | "underline" | "strikethrough" | "cyan" | "yellow" | "red" | "green";

export interface Theme {
  colour: boolean;
  /** The name behind a mention. */
  nameOf(kind: "user" | "role" | "channel", id: string): string | undefined;
}

/** Whatever could move the cursor, change the terminal's state or reverse a line. Line breaks stay. */
const CONTROLS = /(?!\n)[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export function printable(text: string): string {
  return text.replaceAll("\t", " ").replace(CONTROLS, "");
}

export function paint({ colour }: Pick<Theme, "colour">, look: Look, text: string): string {
  return colour ? styleText(look, text, { validateStream: false }) : text;
}

type Rule = [pattern: RegExp, draw: (theme: Theme, ...groups: string[]) => string];

/** Without colour, the text is drawn between two copies of `plain`. */
function span(pattern: RegExp, look: Look, plain = ""): Rule {
  return [
    pattern,
    (theme, text) => (theme.colour ? paint(theme, look, inline(text, theme)) : plain + inline(text, theme) + plain),
  ];
}

function mention(kind: Parameters<Theme["nameOf"]>[0], sign: string, unknown: string): Rule[1] {
  return (theme, id) => paint(theme, "cyan", sign + printable(theme.nameOf(kind, id) ?? unknown));
}

const RULES: Rule[] = [
  [/\\([^\p{L}\p{N}\s])/uy, (_, mark) => mark],
  [/```(?:\w*\n)?(.*?)\n?```/sy, (_, code) => code],
  [/(``?)(.+?)\1/y, (theme, _, code) => paint(theme, "cyan", code)],
  [/(?<=^|\n)-# (.*)/y, (theme, text) => paint(theme, "dim", inline(text, theme))],
  [/(?<=^|\n)#{1,3} (.*)/y, (theme, text) => paint(theme, "bold", inline(text, theme))],
  [/(?<=^|\n)> /y, (theme) => paint(theme, "dim", "│ ")],
  [/<@!?(\d+)>/y, mention("user", "@", "someone")],
  [/<@&(\w+)>/y, mention("role", "@", "a role")],
  [/<#(\d+)>/y, mention("channel", "", "another channel")],
  [/<a?(:\w+:)\d+>/y, (_, emoji) => emoji],
  // A zero-width space only keeps two marks apart.
  [/\u200b/y, () => ""],
  [/<(\/[^:>]+):\d+>/y, (theme, command) => paint(theme, "cyan", command)],
  [/<t:(-?\d{1,12})(?::(\w))?>/y, (_, seconds, style) => drawTime(Number(seconds) * 1000, style)],
  [/\[((?:\\.|[^\\\]\n])+)\]\(<?(https?:[^\s>)]+)>?\)/y, drawLink],
  [/<?(https?:\/\/[^\s>]+)>?/y, (_, address) => address],
  span(/\*\*((?:\\.|[^\\\n])+?)\*\*(?!\*)/y, "bold"),
  span(/__((?:\\.|[^\\\n])+?)__/y, "underline"),
  // A dropped die must look dropped without colour too.
  span(/~~((?:\\.|[^\\\n])+?)~~/y, "strikethrough", "~"),
  span(/\*(?=\S)((?:\\.|\*\*|[^\\\n*])+?)\*(?!\*)/y, "italic"),
  span(/(?<!\w)_((?:\\.|[^\\\n])+?)_(?!\w)/y, "italic"),
];

/** Discord's markdown, as far as the bot writes it, for a terminal. */
export function drawMarkdown(text: string, theme: Theme): string {
  return inline(printable(text), theme);
}

function inline(text: string, theme: Theme): string {
  let drawn = "";
  for (let at = 0; at < text.length; ) {
    const [piece, length] = pieceAt(text, at, theme);
    drawn += piece;
    at += length;
  }
  return drawn;
}

function pieceAt(text: string, at: number, theme: Theme): [drawn: string, length: number] {
  for (const [pattern, draw] of RULES) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    // With the u flag, a search that starts inside an emoji may step back.
    if (match?.index === at) return [draw(theme, ...match.slice(1)), match[0].length];
  }
  return [text.charAt(at), 1];
}

/** A link to a message leads nowhere here. */
function drawLink(theme: Theme, label: string, address: string): string {
  return address.includes("/channels/") ? inline(label, theme) : `${inline(label, theme)} (${address})`;
}

const TIME_STYLES: Record<string, Intl.DateTimeFormatOptions> = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
};

/** A printed line cannot tick, so a relative time is given as the date and time too. */
function drawTime(time: number, style: string | undefined): string {
  return new Date(time).toLocaleString(
    undefined,
    TIME_STYLES[style ?? ""] ?? { dateStyle: "medium", timeStyle: "short" },
  );
}
