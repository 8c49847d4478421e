import { describeError, WaymarkError } from "@x/core/internal";
import { serveMcp } from "@x/mcp";
import { command } from "../../framework/command.ts";
import { ADAPTERS } from "./adapters.ts";

declare const WAYMARK_VERSION: string;

export default command({
  summary: "Serve the tools to an MCP client, on stdin and stdout.",
  effect: "writes",
  details: "A client starts this by itself, and it ends when that client goes. Paths are confined to one repository.",
  example: "waymark mcp --project ~/shop",
  options: {
    project: { value: "DIR", help: "The project, if the client starts servers somewhere else" },
    host: { value: "NAME", help: "Serve this host's plugin. `install` sets it" },
    "allow-run": { help: "Also offer waymark_run. Except under Codex, its commands run outside any sandbox" },
  },
  async run({ flags, env, warn }) {
    const adapters = ADAPTERS.filter(({ facts, dialect }) => dialect && (flags.host ?? facts.id) === facts.id);
    if (adapters.length === 0) throw new WaymarkError("usage", `No plugin for "${flags.host}" uses this server.`);
    const dialects = adapters.flatMap(({ dialect }) => dialect?.(env) ?? []);
    const stop = new AbortController();
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => stop.abort());
    // Without this, each hook starts a process of its own, which is only slower.
    const relays = flags.host && process.platform !== "win32";
    const hooks = relays
      ? await adapters[0]?.serveHooks?.(env).catch((error) => warn(describeError(error)))
      : undefined;
    await serveMcp({
      ...{ version: WAYMARK_VERSION, env, project: flags.project, allowRun: flags["allow-run"] },
      dialects,
      alwaysLoad: flags.host ? dialects[0]?.alwaysLoad : undefined,
      signal: stop.signal,
      log: (message) => warn(`waymark: ${message}`),
    });
    await hooks?.close();
    return 0;
  },
});
