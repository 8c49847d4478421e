import type { Env } from "@x/core";
import { type Listener, serveHooks } from "@x/host-kit/hooks";
import { placesOf } from "../places.ts";
import { codexHooks } from "./codex-hooks.ts";
import { SERVED } from "./event.ts";

export function serve(env: Env): Listener {
  return serveHooks(codexHooks, { served: SERVED, data: placesOf(env).data, env });
}
