// The project's instruction files, as each host reads them.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { confine, readIfPresent } from "@x/core/internal";

const CODEX_READS_BYTES = 32 << 10;
const MAX_IMPORT_DEPTH = 4;

/** A file's text, by its path from the root. */
export function readInstructionFile(root: string, name: string): string {
  try {
    const file = confine(root, name);
    return (statSync(file).size < 1 << 20 && readIfPresent(file)) || "";
  } catch {
    // Without the file a claim is given twice, which loses nothing.
    return "";
  }
}

function firstOf(root: string, names: readonly string[]): string {
  const name = names.find((each) => existsSync(join(root, each)));
  return name ? readInstructionFile(root, name) : "";
}

/** Claude Code follows `@path` in its files. */
function withImports(root: string, name: string, depth = 0): string {
  const text = readInstructionFile(root, name);
  const named = depth < MAX_IMPORT_DEPTH ? [...text.matchAll(/(?<=^|\s)@([\w./-]+\.md)\b/g)].slice(0, 8) : [];
  const imported = named.map(([, path = ""]) => withImports(root, posix.join(posix.dirname(name), path), depth + 1));
  return [text, ...imported].join("\n\n");
}

function claudeReads(root: string): string {
  const own = ["CLAUDE.md", ".claude/CLAUDE.md"].filter((name) => existsSync(join(root, name)));
  const folder = join(root, ".claude", "rules");
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const rules = isFolder ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const inRules = rules.filter((name) => name.endsWith(".md")).map((name) => `.claude/rules/${name}`);
  const names = [...(own.length > 0 ? own : ["AGENTS.md"]), "CLAUDE.local.md", ...inRules];
  return names.map((name) => withImports(root, name)).join("\n\n");
}

function codexReads(root: string): string {
  const bytes = Buffer.from(firstOf(root, ["AGENTS.override.md", "AGENTS.md"]));
  return bytes.subarray(0, CODEX_READS_BYTES).toString();
}

/** What each host puts in its prompt by itself. */
export const READ_BY: Readonly<Record<string, (root: string) => string>> = {
  pi: (root) => firstOf(root, ["AGENTS.override.md", "AGENTS.md", "CLAUDE.md"]),
  codex: codexReads,
  claude: claudeReads,
};
