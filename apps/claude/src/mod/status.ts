// The status line, which only a terminal has.
import type { Engine } from "./engine.ts";
import type { Answers } from "./protocol.ts";

type Status = Answers["ModIdle"]["status"];

let status: Status | undefined;

export const hasStatus = (): boolean => status !== undefined;

/** Shows the latest figures, with `given` in place of those from before. */
export async function showStatus($: Engine, given?: Status): Promise<void> {
  status = given ?? status;
  if (!status) return;
  const { context } = await $.session.usage();
  const parts = [
    context?.percent !== undefined && `context ${context.percent}%`,
    status.pages > 0 && `notebook ${status.pages}`,
    `inbox ${status.inbox}`,
    status.readOnly && "read-only",
  ];
  $.ui.status(parts.filter(Boolean).join(" · "));
}
