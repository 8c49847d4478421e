import { escapeRegExp } from "@x/core";
import { type Format, isCode, standing } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import type { Scope } from "../files/ripgrep.ts";

/** The source of a regular expression for exactly `name` as a word. */
export function wordPattern(name: string): string {
  return `(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`;
}

/** Tests whether a line may define a name that matches `name`. It errs toward yes. */
export function createDeclarationTest(name: string, flags = ""): (format: Format, line: string) => boolean {
  const patterns = new Map<Format, RegExp>();
  return (format, line) => {
    let pattern = patterns.get(format);
    if (!pattern) {
      pattern = new RegExp(("declares" in format && format.declares?.(name)) || name, flags);
      patterns.set(format, pattern);
    }
    return pattern.test(line);
  };
}

/** Orders files: a project's own source first, then the less deeply nested. */
export function byStanding(a: string, b: string): number {
  return standing(a) - standing(b) || a.split("/").length - b.split("/").length || (a < b ? -1 : a > b ? 1 : 0);
}

/** The files that may define `name`, best first. Only code, unless `accept` says otherwise. */
export async function filesDeclaring(
  { ripgrep, formatOf }: Repository,
  name: string,
  { accept = isCode, ...scope }: Scope & { accept?: (format: Format) => boolean } = {},
): Promise<string[]> {
  const declares = createDeclarationTest(wordPattern(name));
  const files = new Set<string>();
  await ripgrep.lines(["--fixed-strings", `--regexp=${name}`], scope, (file, _, text) => {
    if (files.has(file)) return;
    const format = formatOf(file);
    if (format && accept(format) && declares(format, text)) files.add(file);
  });
  return [...files].sort(byStanding);
}
