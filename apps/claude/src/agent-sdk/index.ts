// The Claude Agent SDK has no hook at the model call. It runs Claude Code, so it is given the plugin that Claude Code has.
import { type Env, resolveHome, WaymarkError } from "@x/core/internal";
import { tenantHome } from "@x/harness";
import { SERVER } from "../places.ts";
import { pluginPath } from "./plugin.ts";

export { pluginPath };

/** The permission rule for Waymark's tools. Put it in `allowedTools`, or the SDK asks before each. */
export const WAYMARK_TOOLS: string = SERVER;

/** The options of `query` that Waymark adds to. */
export interface QueryOptions {
  plugins?: Array<{ type: "local"; path: string }>;
  env?: Env;
}

/** Where the state is kept. */
export interface ClaudeAgentOptions {
  /** By default `WAYMARK_HOME` or the user's state folder. */
  home?: string;
  /** Gives this user a home of their own below `home`, and keeps other users' transcripts from them. */
  tenant?: string;
}

/** Gives the options for `query`, with Waymark's plugin and home added. It adds no permission rule. */
export async function withWaymark<Options extends object>(
  options: Options & QueryOptions,
  { home: given, tenant, ...others }: ClaudeAgentOptions = {},
): Promise<Options & Required<QueryOptions>> {
  const [unknown] = Object.keys(others);
  if (unknown)
    throw new WaymarkError("usage", `The Claude Agent SDK takes \`home\` and \`tenant\`, not \`${unknown}\`.`);
  const { plugins = [], env = process.env } = options;
  const home = resolveHome(given ? { WAYMARK_HOME: given } : { ...process.env, ...env });
  const WAYMARK_HOME = tenant === undefined ? home : tenantHome(tenant, { home });
  const path = await pluginPath({ home });
  return { ...options, plugins: [...plugins, { type: "local", path }], env: { ...env, WAYMARK_HOME } };
}
