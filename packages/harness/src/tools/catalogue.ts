import type { ConversationOptions } from "../conversation/options.ts";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { decide } from "./decide.ts";
import { handoff } from "./handoff.ts";
import { job } from "./job.ts";
import { memory } from "./memory.ts";
import { nav } from "./nav.ts";
import { notebook, notes } from "./notebook.ts";
import { output } from "./output.ts";
import { policy } from "./policy.ts";
import { recall } from "./recall.ts";
import { remember } from "./remember.ts";
import { run } from "./run.ts";
import { spawn } from "./spawn.ts";
import type { Implementation } from "./tool.ts";

/** The tools that the harness's parts and the host's abilities allow, always in this order. */
export function catalogueFor(
  libraries: WiredLibraries,
  host: Pick<ConversationOptions, "child"> & { runChild?: unknown; startJob?: unknown },
): Implementation[] {
  const parentOnly = host.child ? [] : [handoff, ...(host.runChild ? [spawn] : [])];
  const all = [
    run,
    ...(host.startJob ? [job] : []),
    output,
    nav,
    recall,
    remember,
    memory,
    decide,
    notes,
    notebook,
    ...parentOnly,
    policy,
  ];
  return all.filter(({ needs }) => needs.some(libraries.has));
}
