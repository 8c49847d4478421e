import type { Env } from "@x/core";
import { type Listener, serveHooks } from "@x/host-kit/hooks";
import { placesOf } from "../places.ts";
import { claudeHooks } from "./claude-hooks.ts";
import { SERVED } from "./event.ts";

export function serve(env: Env): Listener {
  return serveHooks(claudeHooks, { served: SERVED, data: env.CLAUDE_PLUGIN_DATA ?? placesOf(env).data, env });
}
