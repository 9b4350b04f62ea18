import { createRequire } from "node:module";

/** Drawn at twice this width. A phone shows it at about its own size, so text keeps the size given. */
export const WIDTH: number = 380;
export const MARGIN: number = 16;

/** The chart brings its own background, so it reads the same in Discord's dark and light themes. */
export const INK = {
  paper: "#23252b",
  text: "#f2f3f5",
  quiet: "#b5bac1",
  rule: "#4e5058",
  gold: "#f5c04a",
  blue: "#7cc4ff",
} as const;

/** What the bundled font can draw. Other names stay in the message. */
export function isDrawable(text: string): boolean {
  return /^[\u0020-\u007e\u00a0-\u024f\u0370-\u04ff‘’“”…–—]+$/.test(text);
}

interface TextStyle {
  size?: number;
  fill?: string;
  anchor?: "start" | "middle" | "end";
  bold?: boolean;
}

export function label(
  x: number,
  y: number,
  text: string,
  { size = 13, fill = INK.text, anchor = "start", bold }: TextStyle = {},
): string {
  const safe = text.replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}" font-size="${size}" fill="${fill}" text-anchor="${anchor}" font-weight="${bold ? 700 : 400}">${safe}</text>`;
}

export function box(x: number, y: number, width: number, height: number, fill: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`;
}

export function stroke(path: string, colour: string, width: number, dashed = false): string {
  return `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linejoin="round"${dashed ? ' stroke-dasharray="5 3"' : ""}/>`;
}

export function svgOf(height: number, shapes: string[]): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="DejaVu Sans">${shapes.join("")}</svg>`;
}

/** This blocks its thread, so the bot calls it only as slow work. */
export async function toPng(svg: string): Promise<Uint8Array> {
  const { Resvg } = await import("@resvg/resvg-js");
  const { resolve } = createRequire(import.meta.url);
  const fontFiles = ["DejaVuSans", "DejaVuSans-Bold"].map((font) => resolve(`dejavu-fonts-ttf/ttf/${font}.ttf`));
  const options = {
    background: INK.paper,
    font: { fontFiles, loadSystemFonts: false },
    fitTo: { mode: "zoom", value: 2 },
  } as const;
  return new Resvg(svg, options).render().asPng();
}
