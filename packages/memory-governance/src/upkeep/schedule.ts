import { join } from "node:path";
import { DAY_MS, fileState } from "@x/core/internal";
import type { Store } from "../store/store.ts";

/** Whether a day has passed since the last tidying. If so, this one is noted. Two at once do no harm. */
export function claimTidying(store: Store): boolean {
  const dir = store.project.forReading();
  // With no folder there is nowhere to note it, and little to go through.
  if (!dir) return true;
  const last = fileState<number>(join(dir, "cache"), "tidied");
  const now = store.now().getTime();
  if (Math.abs(now - Number(last.read())) < DAY_MS) return false;
  last.write(now);
  return true;
}
