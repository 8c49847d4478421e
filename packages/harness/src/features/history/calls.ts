// What a call reads and writes, and whether its result must stay in the context.
import { resolve } from "node:path";
import type { CallFacts, ToolCall } from "@x/handoff";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { fromRoot } from "../anchors.ts";
import { throughGateway } from "../gateway.ts";

/** Results that must never be replaced, beside instructions, the user's answers and children's reports. */
export interface Protected {
  /** Tools' names, in which `*` stands for anything. */
  tools?: readonly string[];
  /** Files, folders and globs, from the root or absolute. */
  paths?: readonly string[];
  /** The ids of single calls. */
  calls?: readonly string[];
}

/** Any word of a shell line that could be a file. It is enough to tell which results to spare. */
const fileWords = (command: string): string[] => command.match(/[\w@~./\\-]*[\w-]?\.[A-Za-z]\w*/g) ?? [];
const LOADS_POLICY = /waymark\S*\s+(policy|resume)\b/;

/** Makes the function that describes calls, under the user's settings and what the host `also` protects. */
export async function callReader(
  libraries: WiredLibraries,
  also: Protected = {},
): Promise<(call: ToolCall) => CallFacts> {
  const { handoff = {} } = await libraries.config();
  const { givesLastingResult, isInstructionFile } = await import("@x/handoff/internal");
  const { reviewCommand } = await import("@x/policy");
  const { matchesPath } = await import("@x/core/glob");
  const { workspace } = libraries;
  const tools = [...(handoff.keepTools ?? []), ...(also.tools ?? [])];
  const calls = new Set(also.calls);
  const paths = [...(handoff.keepPaths ?? []), ...(also.paths ?? [])].map((path) => path.replaceAll("\\", "/"));

  function isProtected(path: string): boolean {
    const names = [resolve(workspace.cwd, path).replaceAll("\\", "/"), fromRoot(workspace, path) ?? path];
    return isInstructionFile(path) || names.some((name) => matchesPath(paths, name));
  }

  return (call) => {
    const { name, args } = throughGateway(call);
    const isNamed = matchesPath(tools, name) || matchesPath(tools, call.name ?? "") || calls.has(call.id);
    const keepsTool = isNamed || givesLastingResult(name);
    if (call.kind !== "shell") {
      const { target } = (name === "waymark_nav" && (args as { target?: unknown } | undefined)) || {};
      const named = [...(call.kind === "other" ? [] : call.paths), ...(target ? fileWords(String(target)) : [])];
      return { keep: keepsTool || (call.kind !== "write" && named.some(isProtected)) };
    }
    const { command } = call;
    const { commands, effect } = reviewCommand(command);
    const words = fileWords(command);
    const reads = commands.flatMap((each) => each.reads);
    const keep = keepsTool || LOADS_POLICY.test(command) || [...reads, ...words].some(isProtected);
    const writes = commands.flatMap((each) => each.writes);
    return { reads, writes, keep, readOnly: effect === "read-only" };
  };
}
