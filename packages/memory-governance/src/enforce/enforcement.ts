// What a rule enforces, as data that a person can read and correct.
import { oneLine, WaymarkError } from "@x/core/internal";

/**
 * What a record stops. One with neither part stops nothing.
 *
 * A command is a program and words that follow it in any order, such as `git push --force`. It may end in `on BRANCH`,
 * be a pipe such as `make | tail`, list alternatives with `or`, or name a kind of command, as `any:tests` does.
 * Files are globs from the root, and a folder stands for all that it holds. In a list of what is forbidden, an entry that
 * starts with `!` is an exception.
 */
export interface Enforcement {
  forbids?: { commands?: string[]; writes?: string[]; deletes?: string[]; reads?: string[] };
  before?: {
    commands: string[];
    /** Commands that must each have passed since the last edit. */
    checks?: string[];
    /** Only edits of these files call for the checks. By default any edit does. */
    edits?: string[];
    /** The person must be asked. */
    ask?: boolean;
  };
}

/** Among forbidden writes, this spares the files that are not in the last commit. */
export const EXCEPT_NEW_FILES = "!any:new";

/** A list of what is forbidden, split into that and its exceptions. */
export function splitExceptions(list: readonly string[]): { named: string[]; exceptions: string[] } {
  return {
    named: list.filter((entry) => !entry.startsWith("!")),
    exceptions: list.flatMap((entry) => (entry.startsWith("!") ? entry.slice(1) : [])),
  };
}

/** The parts of an `Enforcement` side by side, as flags and tools give them. */
export interface EnforcementParts {
  forbidCommands?: readonly string[];
  forbidWrites?: readonly string[];
  forbidDeletes?: readonly string[];
  forbidReads?: readonly string[];
  before?: readonly string[];
  checks?: readonly string[];
  edits?: readonly string[];
  ask?: boolean;
}

export function partsOf({ forbids = {}, before }: Enforcement): EnforcementParts {
  const { commands: forbidCommands, writes: forbidWrites, deletes: forbidDeletes, reads: forbidReads } = forbids;
  const { commands, checks, edits, ask } = before ?? {};
  return { forbidCommands, forbidWrites, forbidDeletes, forbidReads, before: commands, checks, edits, ask };
}

/** The lists that are not empty, each without repeats. */
function filled<Name extends string>(
  lists: Record<Name, readonly string[] | undefined>,
): Partial<Record<Name, string[]>> {
  const entries = Object.entries<readonly string[] | undefined>(lists).filter(([, list]) => list?.length);
  return Object.fromEntries(entries.map(([name, list]) => [name, [...new Set(list)]])) as Record<Name, string[]>;
}

/** Puts parts together, always in one order, so that equal data is equal JSON. Throws if a `before` lacks a half. */
export function fromParts(parts: EnforcementParts): Enforcement {
  const forbids = filled({
    commands: parts.forbidCommands,
    writes: parts.forbidWrites,
    deletes: parts.forbidDeletes,
    reads: parts.forbidReads,
  });
  const { commands, ...needs } = filled({ commands: parts.before, checks: parts.checks, edits: parts.edits });
  if (Boolean(commands) !== Boolean(needs.checks || parts.ask)) {
    throw new WaymarkError("usage", "A rule about what comes before a command needs that command, and a check or ask.");
  }
  return {
    ...(Object.keys(forbids).length > 0 && { forbids }),
    ...(commands && { before: { commands, ...needs, ...(parts.ask && { ask: true }) } }),
  };
}

/** `base` with the given parts in place of its own, or `undefined` if none is given. */
export function amendEnforcement(base: Enforcement, parts: EnforcementParts): Enforcement | undefined {
  const given = Object.entries(parts).filter(([, part]) => (Array.isArray(part) ? part.length > 0 : part));
  return given.length > 0 ? fromParts({ ...partsOf(base), ...Object.fromEntries(given) }) : undefined;
}

export const isSameEnforcement = (a: Enforcement = {}, b: Enforcement = {}): boolean =>
  JSON.stringify(fromParts(partsOf(a))) === JSON.stringify(fromParts(partsOf(b)));

const quoted = (items: readonly string[], joiner: string): string =>
  items.map((item) => `\`${oneLine(item)}\``).join(joiner);

function withExceptions(list: readonly string[]): string {
  const { named, exceptions } = splitExceptions(list);
  const spared = quoted(exceptions, ", ").replace(`\`${EXCEPT_NEW_FILES.slice(1)}\``, "new files");
  return `${quoted(named, ", ") || "anything"}${spared && `, except ${spared}`}`;
}

/** What a record enforces, in a line for each part. There are none for one that stops nothing. */
export function describeEnforcement({ forbids = {}, before }: Enforcement = {}): string[] {
  const lines: string[] = [];
  if (forbids.commands) lines.push(`forbids running ${withExceptions(forbids.commands)}`);
  if (forbids.writes) lines.push(`forbids writing ${withExceptions(forbids.writes)}`);
  if (forbids.deletes) lines.push(`forbids deleting or moving ${withExceptions(forbids.deletes)}`);
  if (forbids.reads) lines.push(`forbids reading ${withExceptions(forbids.reads)}`);
  if (!before) return lines;
  const lead = `before ${quoted(before.commands, " or ")}`;
  const since = before.edits ? `the last edit of ${quoted(before.edits, ", ")}` : "the last edit";
  if (before.checks) lines.push(`${lead}, ${quoted(before.checks, " and ")} must have passed since ${since}`);
  if (before.ask) lines.push(`${lead}, the user must be asked`);
  return lines;
}
