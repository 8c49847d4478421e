import type { RunResult } from "../run/request.ts";

/** An answer as one text: the output or digest, then its notes, with the exit status of a failure among them. */
export function renderAnswer({ form, text, notes, remarks, capture }: RunResult): string {
  const failed = capture.state === "exited" && capture.exitCode !== 0;
  const hasStatus = form !== "whole" || remarks.some(({ kind }) => kind === "status");
  const status = failed && !hasStatus ? [`exit ${capture.exitCode}`] : [];
  const extra = [...status, ...notes].map((note) => `[${note}]`);
  if (extra.length === 0) return text || "(no output)";
  return [...(text ? [text.replace(/\n$/, "")] : []), ...extra].join("\n");
}
