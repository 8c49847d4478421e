import { clip, describeError, hashOf, isTurnedOff } from "@x/core";
import type { Review } from "@x/policy";
import type { Action, HostCall } from "./actions.ts";
import type { Session } from "./session.ts";

const blocked = (reason: string): Action[] => [{ type: "block", reason }];
const READ_ONLY = "Read-only mode is on, and only the user can turn it off.";
const RUN_BARE = "Run it without the waymark wrapper, so that the host's own approval applies.";

/** Why a command that uses our wrapper must not run as it is written. */
async function wrapperFault(
  { options }: Session,
  command: string,
  review: Review,
  allWrapped: boolean,
): Promise<string | undefined> {
  const diverted = review.commands.find(({ wrapper, output, prefix }) => {
    const flags = prefix.slice(0, prefix.includes("--") ? prefix.indexOf("--") : undefined);
    const digests = wrapper && !flags.includes("--exact") && !flags.includes("--json");
    // The guard passes output on as it is, so only a host that cannot see inside it has reason to object.
    return digests && output !== "shown" && (wrapper !== "guard" || options.hostRule);
  });
  if (diverted) {
    return `The output of \`waymark ${diverted.wrapper}\` would be ${diverted.output} here, and may be a digest rather than the data. Run the command without the wrapper, or put the whole pipeline inside it: -- sh -c '…'`;
  }
  if (!options.hostRule) return undefined;
  const wrapped = review.commands.filter(({ inside }) => inside || allWrapped);
  if (
    review.errors.length > 0 &&
    (allWrapped || wrapped.length > 0 || /waymark\S*\s+(?:run|guard|out\s+exec)\b/.test(command))
  ) {
    return `This does not parse (${review.errors[0]}), so what the wrapper would run cannot be checked. ${RUN_BARE}`;
  }
  for (const { text, effect, reason, program, prefix, argv } of wrapped) {
    if (effect === "destructive") return `\`${clip(text, 80)}\` is destructive: ${reason}. ${RUN_BARE}`;
    if (!program && effect === "unknown")
      return `What \`${clip(text, 80)}\` runs cannot be known beforehand. ${RUN_BARE}`;
    const rule = prefix.length > 0 && (await options.hostRule(prefix, argv !== undefined));
    if (rule) return `\`${clip(text, 80)}\` matches one of the user's rules (${rule}). ${RUN_BARE}`;
  }
  return undefined;
}

async function guarded(session: Session, command: string): Promise<Action[]> {
  const { wiring, options } = session;
  if (options.canRewrite !== false && !wiring.options.executor) {
    const plan = (await wiring.guard()).plan(command);
    if (!plan.allowed) return blocked(`${READ_ONLY} ${plan.reason}`);
    return plan.mode === "best-effort" ? [] : [{ type: "replace", what: "command", command: plan.shell }];
  }
  const plan = (await import("@x/policy"))
    .createGuard({ workspace: wiring.workspace, env: wiring.env, sandbox: false })
    .plan(command);
  return plan.allowed ? [] : blocked(`${READ_ONLY} ${plan.reason}`);
}

async function checkShell(session: Session, command: string, readOnly: boolean, wrapped: boolean): Promise<Action[]> {
  const review = (await import("@x/policy")).reviewCommand(command);
  if (review.effect === "person-only") return blocked(`${review.reason} Ask the user to run it in their own terminal.`);
  const fault = await wrapperFault(session, command, review, wrapped);
  if (fault) return blocked(fault);
  if (readOnly) return guarded(session, command);
  const reviews =
    session.options.reviewDestructive !== false && session.wiring.has("policy") && !isTurnedOff(session.wiring.env);
  if (review.effect !== "destructive" || !reviews) return [];
  const { stopped = [] } = session.state();
  const hash = hashOf(command.trim(), 16);
  if (stopped.includes(hash)) return [];
  session.update({ stopped: [...stopped.slice(-200), hash] });
  return blocked(
    `Stopped once, because this is destructive: ${review.reason} Give a short review of its risk, scope, privacy and rollback. If it still seems right, run the same command again.`,
  );
}

/** Lets a call through, blocks it, or moves it into the read-only sandbox. If a check itself fails, the call is refused. */
export async function beforeTool(session: Session, call: HostCall, { wrapped = false } = {}): Promise<Action[]> {
  if (call.kind !== "shell" && call.kind !== "write") return [];
  try {
    const readOnly = await session.isReadOnly();
    if (call.kind === "shell") return await checkShell(session, call.command, readOnly, wrapped);
    return readOnly ? blocked(`${READ_ONLY} Files cannot be written or edited.`) : [];
  } catch (error) {
    return blocked(`Waymark could not check this call, so it was not run: ${describeError(error)}`);
  }
}
