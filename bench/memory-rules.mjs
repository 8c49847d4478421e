// The rules in a project's AGENTS.md files, for the benchmarks of memory.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseMarkdown } from "@x/core/documents";

const SHORTEST = 30;
const LONGEST = 400;

/** Each list item of a usual length, with a key that names it in the labels. */
export function rulesIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => /(?:^|[\\/])AGENTS\.md$/.test(name));
  const claims = files
    .sort()
    .flatMap((name) => parseMarkdown(readFileSync(join(folder, name), "utf8")).blocks)
    .filter(({ type }) => type === "item")
    .map(({ text }) =>
      text
        .replace(/<!--.*?-->/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    )
    .filter((text) => text.length >= SHORTEST && text.length <= LONGEST);
  return [...new Set(claims)].map((claim) => ({
    key: createHash("sha256").update(claim).digest("hex").slice(0, 5),
    claim,
  }));
}

/** The prompts, words, contradictions and repeats that a model wrote for a project's rules. */
export function labelsOf(project) {
  const text = readFileSync(new URL(`memory-labels/${project}.txt`, import.meta.url), "utf8");
  return [...text.matchAll(/^(\w+) (\w{5}) (.+)/gm)].map(([, type, key, text]) => ({ type, key, text }));
}
