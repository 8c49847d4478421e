import { basename, join } from "node:path";
import type { DocumentReader } from "@x/core/documents";
import { pathFromRoot } from "@x/core/internal";
import { addNotes, readMarkdown } from "../notes.ts";
import type { Format, Reading } from "../reading.ts";

const RULES_FOLDER =
  /[\\/](?:\.(?:cursor|claude|windsurf)[\\/]rules|\.clinerules|\.github[\\/]instructions)(?:[\\/]|$)/;
const RULES_FILE = /^\.(?:cursor|cline|windsurf)rules$|\.mdc$|\.instructions\.md$/i;
const PLACES = [
  ".cursorrules",
  ".cursor/rules",
  ".clinerules",
  ".windsurfrules",
  ".windsurf/rules",
  ".claude/rules",
  ".github/instructions",
];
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
  const isAlways = /^true$/i.test(frontMatter.text("alwaysApply") ?? "") || frontMatter.text("trigger") === "always_on";
  const named = isAlways ? [] : splitGlobs(frontMatter.texts("globs", "paths", "applyTo"));
  const globs = named.length === 1 && /^\*\*(?:\/\*)?$/.test(named[0] ?? "") ? [] : named;
  const folder = folderOf(reading, file);
  function below(glob: string): string {
    if (glob.startsWith("!")) return `!${below(glob.slice(1))}`;
    return glob.startsWith(`${folder}/`) ? glob : `${folder}/${glob.includes("/") ? "" : "**/"}${glob}`;
  }
  const whole = globs.every((glob) => glob.startsWith("!")) ? [folder] : [];
  const paths = folder ? [...whole, ...globs.map(below)] : globs;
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
  locate: ({ root }) => PLACES.map((name) => join(root, name)),
  recognises: (path) => RULES_FILE.test(basename(path)) || RULES_FOLDER.test(path) || basename(path) === ".cursor",
  read(path, reading) {
    const start = basename(path) === ".cursor" ? join(path, "rules") : path;
    if (reading.files.kindOf(start)) for (const file of ruleFiles(reading.files, start)) readRules(reading, file);
  },
};
