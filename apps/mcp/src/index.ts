import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { type Env, openWorkspace } from "@x/core";
import { createHarness, type Part } from "@x/harness";
import type { ClientDialect } from "@x/host-kit";
import { offerOf } from "./offer.ts";
import { openRouter } from "./router.ts";
import { buildServer } from "./server.ts";

/** Options of `serveMcp`. */
export interface McpOptions {
  version: string;
  env: Env;
  /** The project. By default this process's folder, or if that is outside git, the one that the client names. */
  project?: string;
  /** Offers `waymark_run`, as the `mcp.allowRun` setting does. */
  allowRun?: boolean;
  dialects: readonly ClientDialect[];
  /** Offers the lean list, with this `_meta` on the tools that the client should not defer. */
  alwaysLoad?: Record<string, unknown>;
  /** Ends the server. */
  signal?: AbortSignal;
  /** Receives notices for the person. */
  log(message: string): void;
}

/** Serves MCP on stdin and stdout. Resolves once the client has gone and every process that we started has ended. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const { version, env, project, allowRun, dialects, alwaysLoad, signal, log } = options;
  const start = openWorkspace({ cwd: project, env });
  const runs = allowRun || (await createHarness({ cwd: start.cwd, env }).libraries.config()).mcp?.allowRun;
  const without: Part[] = runs ? [] : ["run"];
  const harness = createHarness({ cwd: start.cwd, env, without });
  const offer = offerOf(harness, alwaysLoad);
  const router = openRouter({ start, pinned: project !== undefined, env, without });

  const transport = new StdioServerTransport();
  const served = serveStdio(({ era }) => buildServer({ era, version, offer, router, dialects, log }), {
    transport,
    onerror: (error) => log(error.message),
  });
  await new Promise<unknown>((gone) => {
    const { onclose } = transport;
    transport.onclose = (): void => gone(onclose?.());
    signal?.addEventListener("abort", gone);
    if (signal?.aborted) gone(undefined);
  });
  await served.close();
  await router.close();
}
