import type { HostAdapter } from "@x/host-kit";
import { type Command, command, type Group, type Options } from "../../framework/command.ts";
import { ADAPTERS } from "./adapters.ts";
import { carryOut, optionsFor, requestOf } from "./carry-out.ts";
import { planPurge } from "./purge.ts";

const KEPT = "Memory, decisions and captures are kept.";
const PURGED =
  "Its data is deleted. Your settings, policy and backups are kept, and so is any .waymark/ in a worktree.";

function uninstallFrom(host: HostAdapter): Command {
  const { id, name } = host.facts;
  const options: Options = {
    ...optionsFor(host),
    purge: { help: "Also delete what Waymark has stored, for every repository and host" },
  };
  return command({
    summary: `Take Waymark out of ${name}; memory, decisions and captures stay`,
    effect: "person",
    example: `waymark uninstall ${id}`,
    options,
    async run(call) {
      const { purge } = call.flags;
      const plan = [...(await host.planUninstall(requestOf(call))), ...(purge ? planPurge(call.env) : [])];
      return carryOut(call, host, plan, {
        action: `remove Waymark from ${name}${purge ? " and delete its data" : ""}`,
        done: `Waymark is removed from ${name}; restart any that is running. ${purge ? PURGED : KEPT}`,
        already: `Waymark is not installed in ${name}.`,
      });
    },
  });
}

export default {
  summary: "Take Waymark out of a host.",
  example: "waymark uninstall pi",
  commands: Object.fromEntries(ADAPTERS.map((host) => [host.facts.id, uninstallFrom(host)])),
} satisfies Group;
