import { type Decisions, openDecisions } from "@x/decisions";
import { checkAnchor, renewAnchor } from "../features/anchors.ts";
import type { WiredLibraries } from "./libraries.ts";
import { reportProblems } from "./problems.ts";

export function wireDecisions(libraries: WiredLibraries): Decisions {
  const { workspace, clock, options } = libraries;
  const decisions = openDecisions({
    workspace,
    clock,
    storage: options.storage?.decisions,
    resolveAnchor: (anchor, round) => checkAnchor(libraries, anchor, round),
    renewAnchor: (anchor) => renewAnchor(libraries, anchor),
  });
  reportProblems(libraries, decisions);
  return decisions;
}
