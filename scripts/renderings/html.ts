import { parse } from "discord-markdown-parser";
import { toPng } from "../../src/core/chart.ts";
import type { Night, Said } from "./night.ts";

type Node = ReturnType<typeof parse>[number];

const TAGS: Record<string, string> = {
  strong: "b",
  em: "i",
  strikethrough: "s",
  inlineCode: "discord-code",
  link: "discord-link",
};
const TONES = { main: "primary", danger: "destructive", plain: "secondary" };

function escaped(text: string): string {
  return text.replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function avatar(fill: string, letter: string): string {
  const text = `<text x="20" y="27" font-size="20" font-family="sans-serif" text-anchor="middle" fill="#fff">${letter}</text>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><rect width="40" height="40" fill="${fill}"/>${text}</svg>`;
  return `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
}

function inline(nodes: Node[] | string, night: Night): string {
  if (typeof nodes === "string") return escaped(nodes);
  const drawn = nodes.map((node) => {
    if (node.type === "user") return `<discord-mention>${night.names.get(node.id)}</discord-mention>`;
    if (node.type === "slashCommand") return `<discord-mention type="slash">${node.fullName}</discord-mention>`;
    if (node.type === "timestamp") {
      const minutes = Math.round((node.timestamp * 1000 - night.now) / 60_000);
      return `<discord-time>${new Intl.RelativeTimeFormat("en").format(minutes, "minute")}</discord-time>`;
    }
    const inside = inline(node.content ?? node.name ?? "", night);
    return TAGS[node.type] ? `<${TAGS[node.type]}>${inside}</${TAGS[node.type]}>` : inside;
  });
  return drawn.join("");
}

/** The parser knows neither small print nor lists, so a line's opening is read here. */
const OPENINGS: [string, (inside: string) => string][] = [
  ["-# ", (inside) => `<discord-subscript>${inside}</discord-subscript>`],
  ["### ", (inside) => `<discord-header level="3">${inside}</discord-header>`],
  ["> ", (inside) => `<discord-quote>${inside}</discord-quote>`],
  [
    "- ",
    (inside) => `<discord-unordered-list><discord-list-item>${inside}</discord-list-item></discord-unordered-list>`,
  ],
];

function markdown(text: string, night: Night): string {
  const lineOf = (line: string) => {
    const [opening, wrap] = OPENINGS.find(([start]) => line.startsWith(start)) ?? ["", (inside: string) => inside];
    return `<div>${wrap(inline(parse(line.slice(opening.length), "extended"), night)) || "<br>"}</div>`;
  };
  const parts = text.split(/\n?```\n?/);
  return parts
    .map((part, i) => (i % 2 ? `<pre>${escaped(part)}</pre>` : part.split("\n").map(lineOf).join("")))
    .join("");
}

async function messageHtml({ message, command, edited }: Said, night: Night): Promise<string> {
  const { text, buttons = [], menus = [], files = [], pictures = [] } = message;
  const [who = "", name] = command ?? [];
  const images = await Promise.all(pictures.map(async ({ svg }) => Buffer.from(await toPng(svg)).toString("base64")));
  const rows = [
    ...menus.map(
      ({ placeholder }) =>
        `<discord-string-select-menu placeholder="${escaped(placeholder)}"></discord-string-select-menu>`,
    ),
    buttons
      .map(
        ({ label, emoji = "", tone }) =>
          `<discord-button type="${TONES[tone ?? "plain"]}">${emoji} ${escaped(label)}</discord-button>`,
      )
      .join(""),
  ];
  return [
    `<discord-message author="favor-bot" bot avatar="${avatar("#b5791b", "F")}" timestamp="${edited ? "(edited)" : " "}" ${message.private ? "ephemeral" : ""}>`,
    command
      ? `<discord-command slot="reply" author="${who}" avatar="${avatar("#5865f2", who[0] ?? "")}" command="/${name}"></discord-command>`
      : "",
    markdown(text, night),
    ...images.map((data) => `<img src="data:image/png;base64,${data}">`),
    ...files.map(
      (file) =>
        `<discord-file-attachment slot="attachments" name="${file.name}" bytes="${file.data.length}" bytes-unit="bytes"></discord-file-attachment>`,
    ),
    ...rows.filter(Boolean).map((row) => `<discord-action-row slot="components">${row}</discord-action-row>`),
    "</discord-message>",
  ].join("");
}

const STYLE = `body { margin: 0 } img { display: block; width: 100%; margin-top: 6px; border-radius: 8px }
  discord-messages, discord-message, discord-button { font-family: "Open Sans", sans-serif; font-size: 15px }
  discord-message { padding-right: 10px } discord-action-row { flex-wrap: wrap } discord-button { font-size: 13px }
  discord-file-attachment { zoom: 0.7 } discord-string-select-menu { max-width: 100% } pre { margin: 4px 0; padding: 6px; background: #0003 }`;

export async function pageOf(scene: Said[], night: Night, light: boolean): Promise<string> {
  const messages = await Promise.all(scene.map((said) => messageHtml(said, night)));
  return `<meta charset="utf-8"><style>${STYLE}</style><discord-messages ${light ? "light-theme" : ""}>${messages.join("")}</discord-messages>`;
}
