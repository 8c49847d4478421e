import { serveMcp } from "@x/mcp";
import { command } from "../../framework/command.ts";
import { ADAPTERS } from "./adapters.ts";

declare const WAYMARK_VERSION: string;

export default command({
  summary: "Serve the tools to an MCP client, on stdin and stdout.",
  effect: "writes",
  details: "A client starts this by itself, and it ends when that client goes. Paths are confined to one repository.",
  example: "claude mcp add waymark -- waymark mcp",
  options: {
    project: { value: "DIR", help: "The project, if the client starts servers somewhere else" },
    "allow-run": { help: "Also offer waymark_run. Except under Codex, its commands run outside any sandbox" },
  },
  async run({ flags, env, warn }) {
    const stop = new AbortController();
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => stop.abort());
    await serveMcp({
      ...{ version: WAYMARK_VERSION, env, project: flags.project, allowRun: flags["allow-run"] },
      dialects: ADAPTERS.flatMap(({ dialect }) => dialect?.(env) ?? []),
      signal: stop.signal,
      log: (message) => warn(`waymark: ${message}`),
    });
    return 0;
  },
});
