import { basename, join } from "node:path";
import { type DocumentReader, parseMarkdown } from "@x/core/documents";
import { asArguments, oneLine, pathFromRoot } from "@x/core/internal";
import { addNotes, readMarkdown } from "../notes.ts";
import type { Format, Reading } from "../reading.ts";

const FOLDERS = [
  ".cursor/rules",
  ".clinerules",
  ".windsurf/rules",
  ".claude/rules",
  ".github/instructions",
  ".roo/rules",
  ".continue/rules",
  ".kiro/steering",
];
const FILES = [".cursorrules", ".windsurfrules", ".roorules", ".github/copilot-instructions.md"];
const RULES_FILE = /\.mdc$|\.instructions\.md$/i;
/** The keys of front matter under which editors name a rule's files. */
const GLOB_KEYS = ["globs", "paths", "applyTo", "fileMatchPattern"];
const MAX_DEPTH = 6;

/** The folder that holds the usual place in which `path` lies. */
function ownerOf(path: string): string | undefined {
  const slashed = `${path.replaceAll("\\", "/")}/`;
  const at = Math.max(...[...FOLDERS, ...FILES].map((place) => slashed.lastIndexOf(`/${place}/`)));
  return at < 0 ? undefined : path.slice(0, at);
}

function ruleFiles(files: DocumentReader, path: string, depth = 0): string[] {
  if (files.kindOf(path) !== "folder") return depth === 0 || /\.(?:mdc?|txt)$/i.test(path) ? [path] : [];
  return depth < MAX_DEPTH ? files.list(path, /./).flatMap((entry) => ruleFiles(files, entry, depth + 1)) : [];
}

/** Globs come as a list, or as one text with commas, which may not be valid YAML. */
function splitGlobs(values: readonly string[]): string[] {
  const parts = values.flatMap((value) => value.replace(/^\[(.*)\]$/, "$1").split(/,(?![^{]*\})/));
  return parts
    .map((part) =>
      part
        .trim()
        .replace(/^(["'])(.*)\1$/, "$2")
        .replace(/\\+(?=[\w*])/g, "/"),
    )
    .filter(Boolean);
}

/** The folder that a package's own rules hold for, from the root; empty at the top. */
function folderOf({ places }: Reading, file: string): string {
  const owner = ownerOf(file);
  const folder = owner === undefined ? undefined : pathFromRoot(places.root, owner);
  return folder && folder !== "." ? folder : "";
}

/** Each text in a JSON value as a list item, after the key that it is under. */
function itemsIn(value: unknown, key = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((each) => itemsIn(each, key));
  if (typeof value !== "object" || value === null) return [`- ${key && `${key}: `}${oneLine(String(value))}`];
  const below = (name: string): string => (/^rules$/i.test(name) ? key : `${key} ${name}`.trim());
  return Object.entries(value).flatMap(([name, each]) => itemsIn(each, below(name)));
}

/** Some people write their rules as JSON. */
function asMarkdown(text: string): string {
  const fields = asArguments(text);
  return fields ? itemsIn(fields).join("\n") : text;
}

function readRules(reading: Reading, file: string, isNamed: boolean): void {
  const document = readMarkdown(reading, file, asMarkdown(reading.files.text(file) ?? ""));
  if (!document) return;
  const { frontMatter, blocks } = document;
  const isOnRequest =
    frontMatter.text("trigger", "inclusion") === "manual" || /[\\/]\.clinerules[\\/]workflows[\\/]/.test(file);
  if (!isNamed && (isOnRequest || /^readme\.md$/i.test(basename(file)))) {
    reading.skip("files that apply only on request, or describe their folder (name one to import it)");
    return;
  }
  const isAlways = /^true$/i.test(frontMatter.text("alwaysApply") ?? "") || frontMatter.text("trigger") === "always_on";
  const named = isAlways ? [] : splitGlobs(frontMatter.texts(...GLOB_KEYS));
  const globs = named.length === 1 && /^\*\*(?:\/\*)?$/.test(named[0] ?? "") ? [] : named;
  const folder = folderOf(reading, file);
  function below(glob: string): string {
    if (glob.startsWith("!")) return `!${below(glob.slice(1))}`;
    if (glob.startsWith(`${folder}/`)) return glob;
    return `${folder}/${glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`}`;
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
  locate: ({ root }) => [...FILES, ...FOLDERS].map((name) => join(root, name)),
  recognises(path, text) {
    if (RULES_FILE.test(path) || ownerOf(path) !== undefined || basename(path) === ".cursor") return true;
    return /\.md$/i.test(path) && parseMarkdown(text ?? "").frontMatter.texts(...GLOB_KEYS).length > 0;
  },
  read(path, reading) {
    const start = basename(path) === ".cursor" ? join(path, "rules") : path;
    if (reading.files.kindOf(start))
      for (const file of ruleFiles(reading.files, start)) readRules(reading, file, file === start);
  },
};
