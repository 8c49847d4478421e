// Learning inside Pi, with the model that is selected there.
import { setTimeout as sleep } from "node:timers/promises";
import type { Runtime } from "../runtime.ts";
import type { StatusLine } from "./status.ts";

/** Pi draws its first screen in this time. */
const START_DELAY_MS = 1000;

/** Reads what earlier sessions left unread. It never rejects. */
export async function learnAtStart({ ctx, harness, closed }: Runtime, status: StatusLine): Promise<void> {
  if (!ctx.hasUI) return;
  await sleep(START_DELAY_MS, undefined, { ref: false });
  if (closed.signal.aborted) return;
  const { outcome } = await harness.learning.run({ signal: closed.signal });
  if (outcome === "learnt") await status.refresh();
}
