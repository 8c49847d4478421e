// What a tool call does, found once for all the checks before it and the bookkeeping after it.
import { resolve } from "node:path";
import type { ToolCall } from "@x/core";
import { removedByTool } from "@x/core/hosts";
import type { CommandLine, Review, Touch } from "@x/policy";
import { type Agent, perAgent } from "../../conversation/agent.ts";

const LINES_KEPT = 16;

export interface InspectedCall {
  call: ToolCall;
  /** The folder that it starts in. */
  cwd: string;
  /** For a shell call. */
  shell?: { line: CommandLine; review: Review };
  /** The files and folders that it reads and writes. */
  touches: Touch[];
}

const linesOf = perAgent(() => new Map<string, NonNullable<InspectedCall["shell"]>>());

/** A shell call's line, parsed and reviewed. The latest are kept, so a call's line is parsed once. */
export async function readShellCall(
  agent: Pick<Agent, "state">,
  { command, dialect }: { command: string; dialect?: "powershell" },
): Promise<NonNullable<InspectedCall["shell"]>> {
  const text = dialect ? (await import("@x/core/shell")).asBash(command) : command;
  const lines = linesOf(agent);
  const known = lines.get(text);
  if (known) return known;
  const { readCommand, reviewCommand } = await import("@x/policy");
  const line = readCommand(text);
  const shell = { line, review: reviewCommand(line) };
  if (lines.size >= LINES_KEPT) lines.clear();
  lines.set(text, shell);
  return shell;
}

async function touchesOfTool(call: Exclude<ToolCall, { kind: "shell" }>, cwd: string): Promise<Touch[]> {
  const named = (how: Touch["how"], paths: readonly string[] = []): Touch[] =>
    paths.map((path) => ({ how, path: resolve(cwd, path), index: 0, isGuess: false, isNarrowed: false }));
  if (call.kind === "read") return named("reads", call.paths);
  const { writes = [], reads = [] } = call.kind === "other" ? call : { writes: call.paths };
  const removed = writes.length > 0 ? removedByTool(call, writes, cwd) : [];
  const edits = named("edits", writes).filter(({ path }) => !removed.includes(path));
  if (reads.length + removed.length === 0) return edits;
  const { filesBelow } = await import("@x/policy");
  const whole = [...named("removes", removed), ...named("reads", reads)];
  return [
    ...edits,
    ...whole.map((touch) => ({ ...touch, below: () => filesBelow(touch.path, touch.how === "reads") })),
  ];
}

export async function inspectCall(agent: Pick<Agent, "libraries" | "state">, call: ToolCall): Promise<InspectedCall> {
  const { workspace, env } = agent.libraries;
  if (call.kind !== "shell") return { call, cwd: workspace.cwd, touches: await touchesOfTool(call, workspace.cwd) };
  const cwd = resolve(workspace.cwd, call.cwd ?? ".");
  const shell = await readShellCall(agent, call);
  const { touchesOf } = await import("@x/policy");
  return { call, cwd, shell, touches: touchesOf(shell.line, { cwd, env }) };
}
