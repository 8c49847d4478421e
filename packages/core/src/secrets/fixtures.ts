// A diff, a search or a failing test may print a test's made-up credentials. The agent needs those as they are written.
import { join } from "node:path";
import { readGit } from "../workspace/git.ts";
import { kindOfFile } from "./files.ts";
import type { Secret } from "./mask.ts";

/** For a path within a repository, so that a folder of tests counts at any depth. */
const AMONG_TESTS = /(?:^|[/._-])(?:tests?|specs?)[/._-]|[a-z]Tests?[/.]/;
const MAX_SEARCHES = 50;
const MAX_FILES = 50;
const LEAD_LENGTH = 10;
/** Every JWT starts so, and it often has a line to itself. */
const JWT_START = "eyJ";

/** The line of a text in which a secret starts, and the index at which that line starts. */
export function lineOf(text: string, { start }: Secret): { line: string; at: number } {
  const at = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
  const end = text.indexOf("\n", start);
  return { line: text.slice(at, end < 0 ? undefined : end).trimEnd(), at };
}

/** The tracked tests under `root` that hold a line in which one of these secrets was found. The secrets are in order. */
export function testsQuotedIn(text: string, secrets: readonly Secret[], root: string): string[] {
  const linesByLead = new Map<string, Set<string>>();
  for (const [index, secret] of secrets.entries()) {
    const { line, at } = lineOf(text, secret);
    // Git is given only what stands before a secret, since other users can read a process's arguments.
    const end = secret.start + (secret.kind === "jwt" ? JWT_START.length : 0);
    const lead = text.slice(Math.max(at, secrets[index - 1]?.end ?? 0, secret.start - LEAD_LENGTH), end);
    if (lead.trim().length < 3 || lead.includes("\0")) continue;
    const lines = linesByLead.get(lead) ?? new Set();
    if (linesByLead.size < MAX_SEARCHES) linesByLead.set(lead, lines.add(line));
  }
  if (linesByLead.size === 0) return [];
  const patterns = [...linesByLead.keys()].flatMap((lead) => ["-e", lead.trimStart()]);
  const plain = ["--no-color", "--no-line-number", "--no-column", "--no-full-name"];
  const hits = readGit(root, ["grep", "-zIF", ...plain, ...patterns, "--", ":(icase)*test*", ":(icase)*spec*"]) ?? "";
  const files = new Set<string>();
  for (const hit of hits.split("\n")) {
    const [file = "", written = ""] = hit.split("\0");
    if (files.has(file) || !AMONG_TESTS.test(file) || kindOfFile(file) !== "source") continue;
    const code = written.trim();
    const isQuoted = [...linesByLead].some(
      ([lead, lines]) => written.includes(lead.trimStart()) && [...lines].some((line) => line.endsWith(code)),
    );
    if (isQuoted) files.add(file);
  }
  return [...files].slice(0, MAX_FILES).map((file) => join(root, file));
}
