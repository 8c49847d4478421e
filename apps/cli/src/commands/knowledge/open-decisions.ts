import { type Decisions, openDecisions } from "@x/decisions";
import type { Call } from "../../framework/command.ts";
import { lazyResolver, reported } from "./open.ts";

/** The decisions of the workspace that the command runs in. */
export function decisionsOf(call: Pick<Call, "workspace" | "warn">): Decisions {
  return reported(call, openDecisions({ workspace: call.workspace, resolveAnchor: lazyResolver(call) }));
}
