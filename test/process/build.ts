// The program that the process tests start. Its libraries are bundled in, because loading their hundreds of files is
// most of a start's cost. One build serves every test file, and later runs too, until a source file changes.

import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { PACKAGE_ROOT } from "../../src/package.ts";

const ENTRIES = { main: "main.ts", worker: "worker.ts", "backup-process": "src/host/backup-process.ts" };
/** These load native code or files of their own, so they stay in node_modules. */
const NOT_BUNDLED = ["better-sqlite3", "@resvg/resvg-js", "piscina", "pino"];

const inRoot = (name: string) => join(PACKAGE_ROOT, name);
const digest = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 12);

function versionOfSources() {
  const within = (folder: string) =>
    readdirSync(inRoot(folder), { recursive: true }).map((name) => `${folder}/${name}`);
  const others = ["package.json", "package-lock.json", "test/process/build.ts"];
  const files = [...Object.values(ENTRIES), ...others, ...within("src"), ...within("commands")];
  return digest(files.map((name) => `${name} ${statSync(inRoot(name)).mtimeMs}`).join("\n"));
}

async function buildInto(folder: string) {
  copyFileSync(inRoot("package.json"), join(folder, "package.json"));
  for (const name of ["node_modules", "migrations"]) symlinkSync(inRoot(name), join(folder, name));
  await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: ENTRIES,
    outdir: folder,
    bundle: true,
    splitting: true,
    minifyWhitespace: true,
    format: "esm",
    platform: "node",
    external: NOT_BUNDLED,
    // The CommonJS libraries need a `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
    },
  });
}

async function findOrBuild() {
  const builds = join(tmpdir(), `favor-bot-builds-${digest(PACKAGE_ROOT)}`);
  const version = versionOfSources();
  const finished = join(builds, version);
  if (existsSync(finished)) return finished;
  mkdirSync(builds, { recursive: true });
  for (const old of readdirSync(builds).filter((name) => !name.startsWith(version))) {
    rmSync(join(builds, old), { recursive: true, force: true });
  }
  const draft = mkdtempSync(`${finished}-`);
  await buildInto(draft);
  try {
    renameSync(draft, finished);
  } catch (error) {
    // Another test file may have finished the same build first.
    if (!existsSync(finished)) throw error;
    rmSync(draft, { recursive: true });
  }
  return finished;
}

let built: Promise<string> | undefined;

export async function builtMain() {
  built ??= findOrBuild();
  return join(await built, "main.js");
}
