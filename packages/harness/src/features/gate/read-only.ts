import { matchesPath } from "@x/core/glob";
import { filesAreElsewhere } from "../../libraries/files.ts";
import type { Check, Finding } from "./check.ts";

const refuse = (reason: string): Finding => ({
  refusal: `Read-only mode is on, and only the user can turn it off. ${reason}`,
});

/** In read-only mode, a call runs only if it is known to read, or is a shell line that a sandbox can hold. */
export const checkReadOnly: Check = async ({ libraries, host, isReadOnly }, { call, shell }) => {
  if (call.kind === "read" || (call.kind === "other" && call.readOnly) || !(await isReadOnly())) return {};
  if (call.kind === "write") return refuse("Files cannot be written or edited.");
  if (call.kind !== "shell" || !shell) {
    const { policy } = await libraries.config();
    if (call.name && matchesPath(policy?.readOnlyTools ?? [], call.name)) return {};
    return refuse(
      `${call.name || "This tool"} is not known to only read. If it does, the user can list it in policy.readOnlyTools.`,
    );
  }
  if (call.dialect) return refuse("A PowerShell line cannot be known to only read.");
  const runsHere = !libraries.options.executor && !filesAreElsewhere(libraries.options);
  const canSandbox = host.rewritesCommands && !call.keepsCommand && runsHere;
  const guard = await libraries.guard(canSandbox ? undefined : { sandbox: false });
  const plan = guard.plan(shell.line, { prelude: call.prelude });
  if (!plan.allowed) return refuse(plan.reason);
  return plan.mode === "best-effort" ? {} : { rewrite: plan.shell };
};
