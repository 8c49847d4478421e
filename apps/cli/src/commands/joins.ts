import type { Joins } from "@x/harness";
import type { Call } from "../framework/command.ts";

const loaded = new WeakMap<Call["workspace"], Promise<Joins>>();

/** What one library needs from another. The harness is heavy, so it loads only when a command meets such a need. */
export function joinsOf({ workspace }: Pick<Call, "workspace">): Promise<Joins> {
  const options = { cwd: workspace.cwd, home: workspace.home, ownProcess: true };
  const joins = loaded.get(workspace) ?? import("@x/harness").then(({ createHarness }) => createHarness(options).joins);
  loaded.set(workspace, joins);
  return joins;
}
