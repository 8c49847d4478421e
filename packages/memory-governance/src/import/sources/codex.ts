import { basename, join, resolve } from "node:path";
import type { Block } from "@x/core/documents";
import { claimKey } from "../../record/content.ts";
import type { Kind, Proposal } from "../../record/record.ts";
import { notesOf, readMarkdown } from "../notes.ts";
import { type Format, filesAt, OTHER_PROJECTS, type Reading } from "../reading.ts";

const SECTIONS: ReadonlyArray<[RegExp, Kind]> = [
  [/^user preferences/i, "preference"],
  [/^(?:reusable knowledge|user profile|general tips)/i, "knowledge"],
  [/^failures/i, "failure_shield"],
];
const HANDBOOK = /^#\s+Task Group:/im;
const SUMMARY = /^##\s+(?:User Profile|What['’]s in Memory)/im;
const RAW = /^##\s+Thread `|^No raw memories yet/m;

function factsIn(blocks: readonly Block[]): Array<{ line: number; claim: string; kind: Kind }> {
  return notesOf(blocks).flatMap(({ text, line, under }) => {
    const section = under.find(({ level }) => level === 2)?.text ?? "";
    const kind = SECTIONS.find(([words]) => words.test(section))?.[1];
    const claim = text.replace(/ ?\[Tasks? \d[^\]\n]{0,40}\]/gi, "").trim();
    return kind && claim ? [{ line, claim, kind }] : [];
  });
}

/** The folders that a task group names: those that it applies to, or else those that its tasks ran in. */
function foldersOf(blocks: readonly Block[]): string[] {
  const text = blocks.map((block) => block.text).join("\n");
  const applies = /applies_to:\s*cwd=([^;\n]*)/i.exec(text)?.[1] ?? "";
  const ran = [...text.matchAll(/\bcwd=([^,;)\n]*)/g)].map((match) => match[1] ?? "");
  // A value is one path, which may hold spaces, or a description with some paths in it.
  const pathsIn = (value: string): string[] =>
    [value, ...value.split(/[\s,]+/)]
      .map((part) => part.trim().replace(/^[`"'(]|[`"').]$/g, ""))
      .filter((part) => /^(?:[/~]|[a-z]:[\\/]|\\\\)./i.test(part));
  return pathsIn(applies).length > 0 ? pathsIn(applies) : ran.flatMap(pathsIn);
}

/** Codex's own worktrees are soon deleted, and then only the folder's name says whose it was. */
function isOurs({ places }: Reading, folder: string): boolean {
  const name = /[\\/]\.codex[\\/]worktrees[\\/][^\\/]+[\\/]([^\\/]+)/.exec(folder)?.[1];
  return places.isOurFolder(folder) || (name !== undefined && places.isOurName(name));
}

function readFile(reading: Reading, file: string, seen: Set<string>): void {
  const groups = new Map<Block["under"][number] | undefined, Block[]>();
  for (const block of readMarkdown(reading, file)?.blocks ?? []) {
    const group = block.under.find(({ level, text }) => level === 1 && /^Task Group:/i.test(text));
    if (!groups.get(group)?.push(block)) groups.set(group, [block]);
  }
  for (const [group, blocks] of groups) {
    const folders = group ? foldersOf(blocks) : [];
    const facts = factsIn(blocks);
    if (folders.length > 0 && !folders.some((folder) => isOurs(reading, folder))) {
      reading.skip(OTHER_PROJECTS, facts.length);
      continue;
    }
    const rule = blocks.flatMap(({ text }) => /reuse_rule=(.*)/.exec(text)?.[1] ?? [])[0];
    // What stands outside any task group is the summary, which Codex gives to every project.
    const details: Partial<Proposal> = group
      ? {
          topic: group.text.replace(/^Task Group:/i, ""),
          evidence: rule ? [{ kind: "note", excerpt: `Codex's rule for reuse: ${rule}` }] : [],
        }
      : { scope: { level: "global" } };
    for (const { line, ...fact } of facts) {
      if (!seen.has(claimKey(fact.claim))) reading.add(file, line, { ...details, ...fact });
      seen.add(claimKey(fact.claim));
    }
  }
}

export const codex: Format = {
  name: "Codex",
  locate: ({ env, userHome }) => [resolve(env.CODEX_HOME || join(userHome, ".codex"), "memories")],
  recognises: (path, text, files) =>
    text === undefined
      ? HANDBOOK.test(files.text(join(path, "MEMORY.md")) ?? "") ||
        SUMMARY.test(files.text(join(path, "memory_summary.md")) ?? "") ||
        files.kindOf(join(path, "raw_memories.md")) === "file"
      : HANDBOOK.test(text) || SUMMARY.test(text) || (basename(path) === "raw_memories.md" && RAW.test(text)),
  read(path, reading) {
    const { files } = reading;
    const all = filesAt(reading, path, /^(?:MEMORY|memory_summary|raw_memories)\.md$/);
    const seen = new Set<string>();
    for (const file of all) {
      if (basename(file) !== "raw_memories.md") readFile(reading, file, seen);
      else if (all.length === 1 || !files.kindOf(join(path, "MEMORY.md"))) {
        const threads = files.text(file)?.match(/^##\s+Thread `/gm)?.length ?? 0;
        reading.skip("raw threads (only what Codex has consolidated into MEMORY.md is imported)", threads);
      }
    }
  },
};
