import type { RunResult } from "@x/ctx-store";

/** An answer as one text. Output that comes back whole does not carry its own status, so that is added. */
export function answerText({ form, text, notes, capture }: RunResult): string {
  const failed = form === "whole" && capture.state === "exited" && capture.exitCode !== 0;
  const status = failed && !capture.hidden ? [`exit ${capture.exitCode}`] : [];
  const extra = [...status, ...notes].map((note) => `[${note}]`);
  return [...(text ? [extra.length > 0 ? text.replace(/\n$/, "") : text] : []), ...extra].join("\n") || "(no output)";
}
