import { escapeRegExp } from "@x/core/internal";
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

/** Files as `byStanding` orders them, working out each one's place once. */
function inOrder(files: Set<string>): string[] {
  return [...files]
    .sort()
    .map((file) => ({ file, place: standing(file) * 1000 + file.split("/").length }))
    .sort((a, b) => a.place - b.place)
    .map(({ file }) => file);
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
  return inOrder(files);
}

const TITLED_TEST = /^\s*(?:TEST_CASE|SCENARIO|it|test|describe|context|suite)\b[\w.]*[ (]\s*["'`]/;

/** The code files that may have a test with this title. */
export async function filesTesting({ ripgrep, formatOf }: Repository, title: string, scope: Scope): Promise<string[]> {
  const files = new Set<string>();
  await ripgrep.lines(["--fixed-strings", `--regexp=${title}`], scope, (file, _, text) => {
    if (TITLED_TEST.test(text) && isCode(formatOf(file))) files.add(file);
  });
  return inOrder(files);
}

/**
 * In one pass, the code files that may define `name`, and those that may define another name that holds `pattern` and
 * that `accept` lets through.
 */
export async function filesDeclaringAlike(
  { ripgrep, formatOf }: Repository,
  name: string,
  pattern: string,
  { accept, ...scope }: Scope & { accept?: (word: string) => boolean },
): Promise<{ exact: string[]; similar: string[] }> {
  const alike = `(?<![\\w$])[\\w$]*${pattern}[\\w$]*`;
  const words = new RegExp(alike, "gi");
  const declares = createDeclarationTest(wordPattern(name));
  const declaresAlike = createDeclarationTest(alike, "i");
  const exact = new Set<string>();
  const similar = new Set<string>();
  let current: { file: string; format: Format | undefined } | undefined;
  // In ripgrep `\w` is all of Unicode, which is slow to repeat.
  const args = ["--ignore-case", `--regexp=${pattern.replaceAll("[\\w-]", "[A-Za-z0-9_-]")}`];
  await ripgrep.lines(args, scope, (file, _, text) => {
    if (current?.file !== file) current = { file, format: formatOf(file) };
    const { format } = current;
    if (!isCode(format) || exact.has(file)) return;
    if (text.includes(name) && declares(format, text)) exact.add(file);
    else if (!similar.has(file) && declaresAlike(format, text) && (!accept || text.match(words)?.some(accept)))
      similar.add(file);
  });
  return { exact: inOrder(exact), similar: inOrder(similar) };
}
