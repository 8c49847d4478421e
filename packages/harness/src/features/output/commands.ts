// Running a command for an agent that has no shell of its own, under the same guard as a host's shell.
import { resolve } from "node:path";
import { confine } from "@x/core";
import type { Progress, RunRequest, RunResult } from "@x/ctx-store";
import { type Agent, perAgent } from "../../conversation/agent.ts";
import type { Checked } from "../gate/check.ts";
import { admitCall, afterCall } from "../gate/gate.ts";
import { inspectCall } from "../gate/inspect.ts";
import { followUpFix } from "./fixes.ts";
import { reportsFailures } from "./host-output.ts";
import { noteCapture, readerOf } from "./kept-results.ts";

const DEFAULT_TIMEOUT_SECONDS = 600;

type Runner = Checked & Pick<Agent, "id" | "task" | "attempt">;

export type CommandRequest = Pick<RunRequest, "intent" | "interest" | "check" | "full" | "timeoutSeconds"> & {
  command: string;
  /** From the workspace's `cwd`. It must be inside the workspace. */
  cwd?: string;
};

/** The background captures that an agent has started. */
const jobsOf = perAgent<string[]>(() => []);

/** Throws if the gate refuses the command. */
async function admit(agent: Runner, request: CommandRequest): Promise<RunRequest & { cwd: string }> {
  const { workspace, options } = agent.libraries;
  const { command } = request;
  const folder = resolve(workspace.cwd, request.cwd ?? ".");
  // An executor's folders are its own, and so is the say on where a command may run.
  const cwd = options.executor ? folder : confine(workspace.root, folder);
  const guarded = await admitCall(agent, { id: "", kind: "shell", command, cwd });
  return {
    ...request,
    cwd,
    instead: agent.host.sandbox?.(guarded ?? command, cwd) ?? guarded,
    env: { WAYMARK_AGENT: options.host ?? "an agent", WAYMARK_TASK: agent.task },
  };
}

export async function runCommand(
  agent: Runner,
  request: CommandRequest,
  how: { signal?: AbortSignal; onProgress?: (progress: Progress) => void },
): Promise<RunResult> {
  const captures = await agent.libraries.captures();
  const result = await captures.run({
    ...(await admit(agent, request)),
    ...how,
    context: agent.host.reportsCuts ? await readerOf(agent) : undefined,
    timeoutSeconds: request.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
  });
  const inspected = await inspectCall(agent, { id: "", kind: "shell", command: request.command, cwd: request.cwd });
  await agent.attempt(() => afterCall(agent, inspected, result.exitCode === 0 && !reportsFailures(result)));
  noteCapture(agent, result.id);
  await followUpFix(agent.libraries, result.newFix, agent.notify);
  return result;
}

/** Starts a command in the background, through the host's shell if it has one for that, and gives its capture's id. */
export async function startJob(agent: Runner, request: CommandRequest): Promise<string> {
  const captures = await agent.libraries.captures();
  const throughHost = await agent.host.startJob?.(request.command);
  const { id } = throughHost ? { id: throughHost } : await captures.start(await admit(agent, request));
  jobsOf(agent).push(id);
  noteCapture(agent, id);
  return id;
}

/** Ends the background commands that this agent started. */
export async function cancelJobs(agent: Pick<Agent, "libraries" | "state">): Promise<void> {
  async function cancel(id: string): Promise<void> {
    const captures = await agent.libraries.captures();
    await captures.cancel(id);
  }
  await Promise.allSettled(jobsOf(agent).splice(0).map(cancel));
}
