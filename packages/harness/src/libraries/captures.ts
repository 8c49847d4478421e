import { join } from "node:path";
import type { CaptureStore, CaptureStoreOptions } from "@x/ctx-store";
import { openCaptures } from "@x/ctx-store/open";
import { wordCaptureHint } from "../features/output/answers.ts";
import { filesAreElsewhere } from "./files.ts";
import type { WiredLibraries } from "./libraries.ts";
import { ownCapturesDir, sharesMachine } from "./tenant.ts";

const USUAL_HOST_CAP = 30_000;

export async function wireCaptures(libraries: WiredLibraries, changes?: CaptureStoreOptions): Promise<CaptureStore> {
  const { workspace, clock, options } = libraries;
  const { run } = await libraries.config();
  // Captures fall back on the worktree when the home cannot be written, but tenants share that.
  const mayUseWorktree = !sharesMachine(libraries) && !filesAreElsewhere(options);
  const forTools: CaptureStoreOptions = {
    hostCap: options.hostCap ?? USUAL_HOST_CAP,
    wordHint: wordCaptureHint,
  };
  return openCaptures({
    ...run,
    workspace,
    // An executor is given only the environment that was asked for.
    env: options.env,
    assets: options.assets,
    clock,
    executor: options.executor,
    recognisers: options.recognisers,
    hostCap: options.hostCap,
    dir: ownCapturesDir(libraries) ?? (mayUseWorktree ? undefined : join(workspace.stateDir, "captures")),
    lessonFor: async (fix) => (await import("../features/output/fixes.ts")).lessonFor(libraries, fix),
    ...(libraries.reader === "tool" && forTools),
    ...changes,
  });
}
