import type { Snapshot } from "./snapshot/snapshot.ts";

/**
 * How a run stands. `interrupted` means that whatever was recording it died, and `unknown` that a host gave us output
 * with no status.
 */
export type RunState = "running" | "exited" | "signalled" | "timed-out" | "cancelled" | "interrupted" | "unknown";

/** Comes from the exit status. `unknown` is also exit 0 where a pipe hid a status, or over a report with failures. */
export type Verdict = "pass" | "fail" | "unknown" | "running";

/** One run of a command. Secrets in `command` and `intent` are masked. */
export interface Capture {
  id: string;
  command: string;
  cwd: string;
  /** The worktree that it ran in. */
  root: string;
  intent?: string;
  /** The reader that it ran for. */
  context?: string;
  startedAt: string;
  endedAt?: string;
  state: RunState;
  /** As a shell would give it: 128+n for a signal, 124 for a time-out. `null` if there is none. */
  exitCode: number | null;
  signal?: string;
  verdict: Verdict;
  /** Whether it builds, tests or lints. */
  check: boolean;
  /** Why exit 0 is no pass: what hid a command's status, or that the output reports failures. */
  hidden?: string;
  background?: boolean;
  /** The size of all that was printed, kept or not. */
  bytes: number;
  lines: number;
  /** Why some of the output is not kept. */
  partial?: string;
  /** The names of the first failures that were recognised. */
  failures?: string[];
  snapshot?: Snapshot;
  /** The first of the files that changed while it ran. It may have seen them before the change or after. */
  changedDuring?: string[];
}

/** A capture's state in words, starting with its verdict: `FAIL exit 1`, `PASS`, `FAIL timed out`. */
export function describeStatus({ state, verdict, exitCode, signal, hidden }: Capture): string {
  const how: Record<RunState, string> = {
    running: "",
    exited: ` exit ${exitCode}`,
    signalled: ` killed by ${signal}`,
    "timed-out": " timed out",
    cancelled: ` cancelled${signal ? ` by ${signal}` : ""}`,
    interrupted: " interrupted: its wrapper was killed",
    unknown: " no exit status",
  };
  return `${verdict.toUpperCase()}${how[state]}${hidden && verdict === "unknown" ? ` (${hidden})` : ""}`;
}
