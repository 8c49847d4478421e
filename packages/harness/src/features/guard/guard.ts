// Whether a call may run. If a check itself fails, the call is refused.
import { resolve } from "node:path";
import { describeError } from "@x/core";
import type { Agent } from "../../conversation/agent.ts";
import { stopOnce, stopsAreOurs } from "./destructive.ts";
import { beforeCommand, beforeWrite } from "./made.ts";
import { wrapperFault } from "./wrapper.ts";

/** `rewrite` gives the same command inside the read-only sandbox. */
export type Ruling = { kind: "allow" } | { kind: "block"; reason: string } | { kind: "rewrite"; command: string };

export type Guarded = Pick<Agent, "libraries" | "host" | "state" | "isReadOnly">;

export interface CommandToCheck {
  command: string;
  prelude?: string;
  dialect?: "powershell";
  cwd?: string;
  /** All of it will run inside our own wrapper, where a host's rules cannot see it. */
  wrapped?: boolean;
}

const READ_ONLY = "Read-only mode is on, and only the user can turn it off.";
const ALLOW: Ruling = { kind: "allow" };
const blocked = (reason: string): Ruling => ({ kind: "block", reason });

function failClosed(check: Promise<Ruling>): Promise<Ruling> {
  return check.catch((error) =>
    blocked(`Waymark could not check this call, so it was not run: ${describeError(error)}`),
  );
}

async function ruleReadOnly({ libraries, host }: Guarded, command: string, prelude?: string): Promise<Ruling> {
  const canSandbox = host.rewritesCommands && !libraries.options.executor;
  const guard = await libraries.guard(canSandbox ? undefined : { sandbox: false });
  const plan = guard.plan(command, { prelude });
  if (!plan.allowed) return blocked(`${READ_ONLY} ${plan.reason}`);
  return plan.mode === "best-effort" ? ALLOW : { kind: "rewrite", command: plan.shell };
}

async function ruleCommand(
  agent: Guarded,
  { command: written, dialect, cwd, prelude, wrapped = false }: CommandToCheck,
): Promise<Ruling> {
  const readOnly = await agent.isReadOnly();
  if (readOnly && dialect) return ruleWrite(agent, []);
  const { asBash } = await import("@x/core/shell");
  const command = dialect ? asBash(written) : written;
  const { reviewCommand } = await import("@x/policy");
  const review = reviewCommand(command);
  if (review.effect === "person-only") return blocked(`${review.reason} Ask the user to run it in their own terminal.`);
  const fault = await wrapperFault(agent.host, command, review, wrapped);
  if (fault) return blocked(fault);
  if (readOnly) return ruleReadOnly(agent, command, prelude);
  if (review.effect === "read-only" || !stopsAreOurs(agent)) return ALLOW;
  const folder = resolve(agent.libraries.workspace.cwd, cwd ?? ".");
  const stop = await stopOnce(agent, command, folder);
  if (stop) return blocked(stop);
  await beforeCommand(agent, command, folder, review);
  return ALLOW;
}

async function ruleWrite(agent: Guarded, paths: readonly string[]): Promise<Ruling> {
  if (await agent.isReadOnly()) return blocked(`${READ_ONLY} Files cannot be written or edited.`);
  if (stopsAreOurs(agent)) beforeWrite(agent, paths);
  return ALLOW;
}

export const checkCommand = (agent: Guarded, call: CommandToCheck): Promise<Ruling> =>
  failClosed(ruleCommand(agent, call));

export const checkWrite = (agent: Guarded, paths: readonly string[]): Promise<Ruling> =>
  failClosed(ruleWrite(agent, paths));
