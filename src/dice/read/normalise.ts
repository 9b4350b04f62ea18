// The first stage of reading takes away what was pasted with a roll: `!r [[1D20 − 2]]` becomes `1D20 − 2`.

/** Characters that phones and web pages slip into copied text. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const UNUSUAL = /[^ -~]/;
const COMMAND =
  /^(?:[!/.?$] ?(r{1,3}|roll|multiroll|iterroll|dice)(?![a-ce-z]|d[a-eg-z])|(?:r|roll|&)(?=[ (]|\d*d\d)|[!/](?=\d*d\d)|> )[ :]*(?:(?:dice|expression): *)?/;
const REPEATING_COMMANDS = ["rr", "rrr", "multiroll", "iterroll"];
const WRAPPED =
  /^(?:\[\[(.*)\]\]|\[(.*)\]|"(.*)"|\*\*(.*)\*\*|\*(.*)\*|'([^']*)'|__(.*)__|_([^_]*)_|~(.*)~|\{([^,{}]*)\}|<(\d*d\d[^<>]*)>|\((\d*d\d[^()]* [a-z]{3}[^()]*)\))\.?$/;
/** More layers than any paste has, and few enough to keep the work linear. */
const LAYERS = 4;

const LOOKALIKES = new Map(
  Object.entries({
    "-": "‐‑‒–—―−﹣➖─",
    "+": "➕﹢",
    "*": "×✕✖⨯∗⋅",
    "/": "÷∕⁄➗",
    ".": "。…",
    ",": "、",
    "[": "【",
    "]": "】",
    '"': "“”„«»",
    "'": "‘’ʼ´",
    "≥": "≥⩾≧",
    "≤": "≤⩽≦",
    " ": "\u200c\u200d\ufe0f",
  }).flatMap(([plain, others]) => others.split("").map((other) => [other, plain])),
);

/** Strips what was pasted along with the roll: backticks, brackets around it all, another bot's command. */
export function normalise(typed: string): string {
  let text = typed.replace(/`|\\(?=\*)/g, " ");
  text = (UNUSUAL.test(text) ? retyped(text) : text).trim();
  for (let layer = 0; layer < LAYERS; layer++) {
    const inner = unwrap(text);
    if (inner === undefined) break;
    text = inner.trim();
  }
  return text;
}

/** Replaces what `fold` cannot, because the length changes or the character is notation only beside a number. */
function retyped(text: string): string {
  return text
    .replace(INVISIBLE, "")
    .normalize("NFC")
    .replace(/[\s\p{Cc}]|^•/gu, " ")
    .replace(/[\u{1d400}-\u{1d7ff}]/gu, (styled) => styled.normalize("NFKC"))
    .replace(/(?<=\d)ー(?=\d)/g, "-")
    .replace(/(?<=[\d)])·(?=\d)/g, "*")
    .replace(/½(?<=[\d)] *[*×x] *½)/g, "0.5");
}

function unwrap(text: string): string | undefined {
  const plain = fold(text);
  const command = COMMAND.exec(plain);
  if (command) {
    const rest = text.slice(command[0].length);
    return REPEATING_COMMANDS.includes(command[1] ?? "") ? rest.replace(/^(\d+) +(?!#| )/, "$1#") : rest;
  }
  const wrapped = WRAPPED.exec(plain);
  const inner = wrapped?.slice(1).find((group) => group !== undefined);
  if (inner === undefined || !isBalanced(inner)) return undefined;
  const start = (plain.replace(/\.$/, "").length - inner.length) / 2;
  return text.slice(start, start + inner.length);
}

/** Tells `[1d6[fire]]`, which is wrapped, from `[Bolt] 1d6[fire]`, which is not. */
function isBalanced(text: string): boolean {
  let depth = 0;
  for (const character of text) {
    if (character === "[") depth++;
    else if (character === "]" && --depth < 0) return false;
  }
  return depth === 0;
}

/**
 * The text in lower case, without accents, and with lookalikes replaced. It has the same length, so that positions
 * hold in both and labels keep what was typed.
 */
export function fold(text: string): string {
  return UNUSUAL.test(text) ? text.replace(/[^ -~]|[A-Z]/g, foldCharacter) : text.toLowerCase();
}

function foldCharacter(character: string): string {
  const code = character.charCodeAt(0);
  if (code >= 0xff01 && code <= 0xff5e) return String.fromCharCode(code - 0xfee0).toLowerCase();
  // Arabic and Persian digits each start at a multiple of 16.
  if (/[٠-٩۰-۹]/.test(character)) return String(code % 16);
  const plain = /\p{LC}/u.test(character) ? character.toLowerCase().normalize("NFD").charAt(0) : character;
  return LOOKALIKES.get(character) ?? plain;
}
