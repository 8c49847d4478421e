// What a tool call is about to do, in the terms that rules are tied to.
import { posix, resolve } from "node:path";
import type { Workspace } from "@x/core";
import type { Call } from "@x/core/shell";
import { fromRoot } from "./anchors.ts";

const MAX_FILES = 20;
const MAX_COMMANDS = 20;

/** A call of a shell or of a file tool. Paths are named as someone in the workspace's `cwd` would. */
export type Deed = { command: string; cwd?: string } | { kind: "read" | "write"; paths: readonly string[] };

/** Files, named from the root, and simple commands. */
export interface Activity {
  reads: string[];
  writes: string[];
  commands: string[][];
}

function rooted(workspace: Workspace, paths: readonly string[], cwd = "."): string[] {
  const files = paths.flatMap((path) => fromRoot(workspace, resolve(workspace.cwd, cwd, path)) ?? []);
  return [...new Set(files)].slice(0, MAX_FILES);
}

/** The operands that a common program changes. What a script writes cannot be known. */
function changedOperands({ program, words }: Call): string[] {
  const args = words.slice(1).map(({ value }) => value);
  const operands = args.filter((arg) => !arg.startsWith("-"));
  if (/^(?:rm|rmdir|mv|tee|touch|truncate|unlink)$/.test(program)) return operands;
  if (/^(?:cp|ln)$/.test(program)) return operands.slice(-1);
  if (program === "git") return /^(?:rm|mv|restore)$/.test(operands[0] ?? "") ? operands.slice(1) : [];
  const editsInPlace = /^(?:sed|perl)$/.test(program) && args.some((arg) => /^-[a-z]*i|^--in-place/.test(arg));
  return editsInPlace ? operands.slice(1) : [];
}

function writtenBy(call: Call): string[] {
  const { folder, redirects, elsewhere } = call;
  if (elsewhere || folder === undefined) return [];
  const targets = redirects.filter(({ mode }) => mode !== "read").map(({ target }) => target.value);
  return [...targets, ...changedOperands(call)].map((path) =>
    posix.isAbsolute(path) ? path : posix.join(folder, path),
  );
}

export async function activityOf(workspace: Workspace, deed: Deed): Promise<Activity> {
  if (!("command" in deed)) {
    const files = rooted(workspace, deed.paths);
    return { reads: deed.kind === "read" ? files : [], writes: deed.kind === "write" ? files : [], commands: [] };
  }
  const { parseCommand } = await import("@x/core/shell");
  const { reviewCommand } = await import("@x/policy");
  const { calls } = parseCommand(deed.command, { isKnown: () => true });
  const reads = reviewCommand(deed.command).commands.flatMap((command) => command.reads);
  const commands = calls.map(({ words }) => words.map(({ value }) => value)).filter((words) => words.length > 0);
  return {
    reads: rooted(workspace, reads, deed.cwd),
    writes: rooted(workspace, calls.flatMap(writtenBy), deed.cwd),
    commands: commands.slice(0, MAX_COMMANDS),
  };
}
