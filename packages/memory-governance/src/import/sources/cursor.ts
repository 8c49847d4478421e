import { basename, join } from "node:path";
import type { DocumentReader } from "@x/core/documents";
import { pathFromRoot } from "@x/core/internal";
import { addNotes, readMarkdown } from "../notes.ts";
import type { Format, Reading } from "../reading.ts";

const RULES_FOLDER = /[\\/](?:\.cursor[\\/]rules|\.clinerules)(?:[\\/]|$)/;
const RULES_FILE = /^\.(?:cursor|cline|windsurf)rules$|\.mdc$/i;
const MAX_DEPTH = 3;

function ruleFiles(files: DocumentReader, path: string, depth = 0): string[] {
  if (files.kindOf(path) !== "folder") return depth === 0 || /\.(?:mdc?|txt)$/i.test(path) ? [path] : [];
  return depth < MAX_DEPTH ? files.list(path, /./).flatMap((entry) => ruleFiles(files, entry, depth + 1)) : [];
}

/** Globs come as a list, or as one text with commas, which may not be valid YAML. */
function splitGlobs(values: readonly string[]): string[] {
  const parts = values.flatMap((value) => value.replace(/^\[(.*)\]$/, "$1").split(/,(?![^{]*\})/));
  return parts.map((part) => part.trim().replace(/^(["'])(.*)\1$/, "$2")).filter(Boolean);
}

/** The folder that a nested `.cursor/rules` holds for, from the root; empty at the top. */
function folderOf({ places }: Reading, file: string): string {
  const at = file.search(/[\\/]\.cursor[\\/]rules[\\/]/);
  const folder = at < 0 ? undefined : pathFromRoot(places.root, file.slice(0, at));
  return folder && folder !== "." ? folder : "";
}

function readRules(reading: Reading, file: string): void {
  const document = readMarkdown(reading, file);
  if (!document) return;
  const { frontMatter, blocks } = document;
  const isAlways = /^true$/i.test(frontMatter.text("alwaysApply") ?? "");
  const globs = isAlways ? [] : splitGlobs(frontMatter.texts("globs", "paths"));
  const folder = folderOf(reading, file);
  const below = (glob: string): string =>
    glob.startsWith(`${folder}/`) ? glob : `${folder}/${glob.includes("/") ? "" : "**/"}${glob}`;
  const paths = !folder ? globs : globs.length > 0 ? globs.map(below) : [folder];
  const description = frontMatter.text("description");
  addNotes(reading, file, blocks, {
    kind: "instruction",
    scope: { level: "project", paths },
    evidence: description ? [{ kind: "note", excerpt: description }] : [],
  });
}

/** Cursor's rules, and those of editors that keep theirs the same way. */
export const cursorRules: Format = {
  name: "Editor rules",
  locate: ({ root }) =>
    [".cursorrules", ".cursor/rules", ".clinerules", ".windsurfrules"].map((name) => join(root, name)),
  recognises: (path) => RULES_FILE.test(basename(path)) || RULES_FOLDER.test(path) || basename(path) === ".cursor",
  read(path, reading) {
    const start = basename(path) === ".cursor" ? join(path, "rules") : path;
    if (reading.files.kindOf(start)) for (const file of ruleFiles(reading.files, start)) readRules(reading, file);
  },
};
