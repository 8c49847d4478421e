import type { Notebook } from "../notebook/notebook.ts";
import { renderIndex } from "../notebook/render.ts";

/** Tokens that a child used. */
export interface TokenUsage {
  input: number;
  output: number;
}

/** One piece of work for a child. */
export interface ChildTask {
  prompt: string;
  /** A short name for progress and results. */
  label?: string;
}

/** What `runChild` is given. It holds nothing of the parent's transcript. */
export interface ChildRequest {
  /** The whole first message: the child's role, the notebook's index and the task. */
  prompt: string;
  label: string;
  /** The parent's own notebook. */
  notebook: Notebook;
  readOnly: boolean;
  /** Fires on abort and time-out. Stop the child when it does. */
  signal: AbortSignal;
  /** Reports activity, and usage so far, which is kept even if the child then fails. */
  report(progress: { activity?: string; usage?: TokenUsage }): void;
}

/** Runs one child agent to its end, without the spawn and handoff tools. Throw if it failed. */
export type RunChild = (request: ChildRequest) => Promise<{ text: string; usage?: TokenUsage }>;

/** How one child ended. */
export interface ChildResult {
  label: string;
  status: "done" | "failed" | "timeout" | "aborted";
  /** Its answer, bounded and with secrets masked, or why there is none. */
  text: string;
  truncated: boolean;
  usage?: TokenUsage;
  ms: number;
}

/** What a child is told beside its task. */
interface Briefing {
  notebook: Notebook;
  readOnly: boolean;
  resultBytes: number;
  background?: string | undefined;
}

export function childPrompt(task: ChildTask, { notebook, readOnly, resultBytes, background }: Briefing): string {
  const role = [
    "You are a child agent with one task. You cannot spawn or hand off.",
    readOnly && "Read-only mode is on: change no file.",
    `Only your last message reaches the parent. Keep it under ${resultBytes} bytes: findings, their evidence, and what is uncertain.`,
    "You share the parent's notebook. Read the pages that you need, and put longer findings on a new page.",
    renderIndex(notebook.index(), { topic: notebook.topic() }),
  ];
  return `<waymark-child>\n${role.filter(Boolean).join("\n")}\n</waymark-child>\n${background ? `${background}\n` : ""}\n${task.prompt}`;
}
