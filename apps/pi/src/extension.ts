import { isTurnedOff } from "@x/core/internal";
import { followPrompts } from "./events/prompt.ts";
import { followToolCalls } from "./events/tool-calls.ts";
import { followTurns } from "./events/turns.ts";
import type { Modes } from "./history.ts";
import type { Context, Modules, Pi } from "./host.ts";
import { claimPi } from "./one-copy.ts";
import { addCommands } from "./person/commands.ts";
import { learnAtStart } from "./person/learning.ts";
import { watchPauses } from "./person/pause.ts";
import { showOriginals } from "./person/render.ts";
import { openStatusLine } from "./person/status.ts";
import { openRuntime, type Runtime } from "./runtime.ts";
import { addTools } from "./tools/catalogue.ts";
import { runChild } from "./tools/child.ts";
import { startJob } from "./tools/job.ts";

/** Makes the function that Pi calls for each session. */
export function createExtension(modules: Modules): (pi: Pi) => void {
  /** What the last session in this process had switched on, which /new, /fork and /resume must not undo. */
  let carried: Modes = {};

  return (pi) => {
    if (!claimPi(pi)) return;
    let runtime: Runtime | undefined;
    function current(): Runtime {
      if (!runtime) throw new Error("Waymark has no session: Pi has not sent session_start.");
      return runtime;
    }
    const status = openStatusLine(current);

    function open(reason: string, ctx: Context): void {
      runtime = openRuntime(
        { pi, modules, ctx },
        {
          resumed: reason !== "reload",
          runChild: (request) => runChild(current(), request),
          startJob: (command) => startJob(current(), command),
        },
      );
      const readOnly = carried.readOnly || (reason === "startup" && Boolean(pi.getFlag("readonly")));
      if (readOnly && !runtime.modes.readOnly) runtime.setModes({ readOnly });
      if (carried.paused && !runtime.modes.paused) runtime.setModes({ paused: true });
      void status.refresh();
      void learnAtStart(runtime, status);
    }

    pi.registerFlag("readonly", { type: "boolean", description: "Start in Waymark's read-only mode" });
    pi.on("session_start", ({ reason }, ctx) => open(reason, ctx));
    pi.on("session_tree", async (_event, ctx) => {
      current().reopen();
      // The other branch has not seen this one's output, so no rerun may be told as a change from it.
      const forget = async (): Promise<void> =>
        (await current().harness.libraries.captures()).resetReader(ctx.sessionManager.getSessionId());
      await Promise.allSettled([forget(), status.refresh()]);
    });
    pi.on("session_shutdown", async () => {
      carried = runtime?.modes ?? carried;
      runtime?.closed.abort();
      await runtime?.harness.close();
    });
    followToolCalls(pi, current);
    addCommands(pi, current, status);
    // Under WAYMARK=off the guards stay, and nothing of ours enters the context.
    if (isTurnedOff(process.env)) return;
    followPrompts(pi, current);
    followTurns(pi, current, status);
    watchPauses(pi, current);
    addTools(pi, modules, current);
    showOriginals(pi, modules, current);
  };
}
