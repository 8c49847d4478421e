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

type ArgumentsOf<T extends { arguments?: unknown }> = NonNullable<T["arguments"]>;

/** Each tool's arguments, by its name. */
export interface ToolArguments {
  waymark_run: ArgumentsOf<typeof run>;
  waymark_job: ArgumentsOf<typeof job>;
  waymark_output: ArgumentsOf<typeof output>;
  waymark_nav: ArgumentsOf<typeof nav>;
  waymark_recall: ArgumentsOf<typeof recall>;
  waymark_remember: ArgumentsOf<typeof remember>;
  waymark_memory: ArgumentsOf<typeof memory>;
  waymark_decide: ArgumentsOf<typeof decide>;
  waymark_notes: ArgumentsOf<typeof notes>;
  waymark_notebook: ArgumentsOf<typeof notebook>;
  waymark_handoff: ArgumentsOf<typeof handoff>;
  waymark_spawn: ArgumentsOf<typeof spawn>;
  waymark_policy: ArgumentsOf<typeof policy>;
}

/** The tools that the harness's parts and the host's abilities allow, always in this order. */
export function catalogueFor(
  libraries: WiredLibraries,
  host: Pick<ConversationOptions, "child" | "omitTools"> & { runChild?: unknown; startJob?: unknown },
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
  return all.filter(({ name, needs }) => needs.some(libraries.has) && !host.omitTools?.includes(name));
}
