// The MCP server is already running, so it answers the hooks of each tool call, and no Node has to start for them.
import { loadConfig } from "@x/core";
import { type Env, openWorkspace } from "@x/core/internal";
import { createHarness, type Harness, type HarnessOptions } from "@x/harness";
import { type Listener, listen } from "../relay/listen.ts";
import { answer } from "./answer.ts";
import type { HookEvent } from "./event.ts";
import type { HookHost } from "./hook-host.ts";

/** Answers the events named in `served` for the host that started this process. `data` is the plugin's data folder. */
export function serveHooks<Event extends HookEvent>(
  host: HookHost<Event>,
  { served, data, env }: { served: readonly string[]; data: string; env: Env },
): Listener {
  const events = Object.fromEntries(Object.entries(host.events).filter(([name]) => served.includes(name)));
  const harnesses = new Map<string, Harness>();

  /** A harness reads its settings once, and a change to them must hold from the very next call. */
  async function harnessFor(options: HarnessOptions): Promise<Harness> {
    const workspace = openWorkspace({ cwd: options.cwd, env });
    const state = workspace.identified && workspace.stateDir;
    const key = JSON.stringify([workspace.cwd, workspace.root, state, await loadConfig(workspace)]);
    const harness = harnesses.get(key) ?? createHarness(options);
    harnesses.set(key, harness);
    return harness;
  }

  const listener = listen(data, (input) => answer({ ...host, events }, input, env, harnessFor));
  return {
    async close() {
      await listener.close();
      await Promise.all([...harnesses.values()].map((harness) => harness.close()));
    },
  };
}
