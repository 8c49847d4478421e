// A plugin as a list of files, which can be compared before it is written.
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, parse, relative } from "node:path";
import { type Env, readBytesIfPresent, shellQuote, WaymarkError } from "@x/core/internal";
import { createHarness } from "@x/harness";
import type { Step } from "./plan.ts";

/** By path: a file to copy, or a text. */
export type Files = Map<string, { from: string } | string>;

/** The same files, in a folder. */
export const below = (dir: string, files: Files): Files =>
  new Map([...files].map(([path, content]) => [join(dir, path), content]));

export const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** Shell lines that prefer the Node that installed us, since a project may put an old one on PATH, and outlive its removal. */
export const FIND_NODE: string = `node=${shellQuote(process.execPath)}
[ -x "$node" ] || node=node`;

export const starter = (script: string): string => `#!/bin/sh
${FIND_NODE}
exec "$node" ${script} "$@"
`;

/** A program for this platform's shell that starts `script` with no help from PATH. */
export function launcherText(script: string): string {
  return process.platform === "win32" ? `@"${process.execPath}" "${script}" %*\r\n` : starter(shellQuote(script));
}

/** The package's code and assets, by their paths in a plugin. */
export function programFiles(packageDir: string): Files {
  const dist = join(packageDir, "dist");
  const entries = readdirSync(dist, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((from) => [relative(dist, from), { from }]));
}

/** All that a plugin runs, so that it needs nothing but Node, and what its manifest says of it. */
export async function pluginCode(packageDir: string): Promise<{ files: Files; manifest: object }> {
  const { version, description, license } = JSON.parse(readFileSync(join(packageDir, "package.json"), "utf8"));
  const files = programFiles(packageDir);
  const ripgrep = await import("@vscode/ripgrep").then(
    ({ rgPath }) => rgPath,
    () => "",
  );
  if (existsSync(ripgrep)) files.set(join("assets/nav", parse(ripgrep).base), { from: ripgrep });
  files.set("package.json", json({ type: "module" }));
  return { files, manifest: { name: "waymark", version, description, license } };
}

/** The policy's modules as skills. `fields` are added to the front matter of each. */
export async function skillFiles(packageDir: string, env: Env, fields: object = {}): Promise<Files> {
  // Skills serve every project, so they are read from outside any.
  const harness = createHarness({ cwd: parse(packageDir).root, env });
  const { modules } = await harness.conversation({ id: "skills" }).policy();
  const files: Files = new Map();
  for (const { name, summary, text } of modules) {
    const head = Object.entries({ name, description: summary || name, ...fields });
    const lines = head.map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
    files.set(`skills/${name}/SKILL.md`, `---\n${lines.join("\n")}\n---\n\n${text.trim()}\n`);
  }
  return files;
}

/** Whether `dir` has each of these files, with the same bytes. */
export function holds(dir: string, files: Files): boolean {
  return [...files].every(([path, content]) =>
    readBytesIfPresent(join(dir, path))?.equals(
      typeof content === "string" ? Buffer.from(content) : readFileSync(content.from),
    ),
  );
}

/** Whether `dir` holds nothing but `names`. It is replaced and deleted whole, so it must not be something else of that name. */
export function ownsFolder(dir: string, names: readonly string[]): boolean {
  return !existsSync(dir) || readdirSync(dir).every((name) => names.includes(name) || name === ".DS_Store");
}

/** What was there stays until all the files have been written. */
function replaceFolder(dir: string, files: Files): void {
  const draft = `${dir}.new`;
  rmSync(draft, { recursive: true, force: true });
  try {
    for (const [path, content] of files) {
      const file = join(draft, path);
      mkdirSync(dirname(file), { recursive: true });
      if (typeof content === "string") writeFileSync(file, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
      else copyFileSync(content.from, file, constants.COPYFILE_FICLONE);
    }
    rmSync(dir, { recursive: true, force: true });
    renameSync(draft, dir);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** The step that makes `dir` hold exactly these files, unless it has them. Throws `refused` if it is not ours. */
export function writeSteps(dir: string, files: Files, names: readonly string[]): Step[] {
  if (!ownsFolder(dir, names)) {
    throw new WaymarkError("refused", `${dir} holds files that are not the plugin's.`, {
      hint: "Move them, then try again. Nothing was changed.",
    });
  }
  return holds(dir, files) ? [] : [{ text: `write the plugin to ${dir}`, run: () => replaceFolder(dir, files) }];
}
