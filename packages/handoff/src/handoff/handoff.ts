import type { Page, Topic } from "../notebook/entries.ts";
import type { UserRequest } from "../requests/record.ts";

/** The last result of one check, such as a test run. */
export interface CheckResult {
  command: string;
  status: "passed" | "failed" | "unknown";
  /** The capture that holds its output. */
  capture?: string;
  /** It ran before the latest edit, so it says nothing of the present code. */
  predatesEdit?: boolean;
  /** The files could not be compared with those that it ran on. */
  mayPredateEdit?: boolean;
}

/** A command that was still running. */
export interface RunningJob {
  command: string;
  capture?: string;
}

/** What the caller saw for itself, as against what the agent says. */
export interface Observed {
  /** The user's latest message, word for word. */
  request?: string;
  changedFiles?: readonly string[];
  /** Oldest first. Only the last result of each command is kept. */
  checks?: readonly CheckResult[];
  jobs?: readonly RunningJob[];
}

/** What is needed to make a handoff. */
export interface HandoffDraft extends Observed {
  task: string;
  /** The agent's own words. `[[name]]` refers to a page. */
  brief: string;
  worktree: string;
  branch?: string;
  /** The program that the work was done in, such as "pi". */
  host?: string;
  /** All that the user has asked for, through earlier handoffs too. */
  requests?: readonly UserRequest[];
  /** The handoff that this task went on from. */
  previous?: { id: string; brief: string };
}

/** A task's state at a cut, complete enough for another agent to go on. */
export interface Handoff extends HandoffDraft {
  id: string;
  at: string;
  topic?: Topic;
  pages: Page[];
  changedFiles: string[];
  /** Changed files beyond the 200 that are kept. */
  omittedFiles: number;
  checks: CheckResult[];
  jobs: RunningJob[];
  /** The tasks that have been given it, its own included. */
  resumedBy: string[];
  /** The work has ended, so it is no longer offered. It can still be resumed by its id. */
  finished?: boolean;
}
