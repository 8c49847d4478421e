import type { HostAdapter } from "@x/host-kit";
import { type Command, command, type Group } from "../../framework/command.ts";
import { ADAPTERS } from "./adapters.ts";
import { carryOut, optionsFor, requestOf } from "./carry-out.ts";
import { withHistoryOffer } from "./offer-history.ts";

function installIn(host: HostAdapter): Command {
  const { id, name } = host.facts;
  return command({
    summary: `Add Waymark to ${name}, for every project`,
    effect: "person",
    details: host.installHelp,
    example: `waymark install ${id}`,
    options: optionsFor(host),
    async run(call) {
      const installed = await carryOut(call, host, await host.planInstall(requestOf(call)), {
        effects: await host.describeInstall?.(requestOf(call)),
        action: `install Waymark in ${name}`,
        done: `Waymark is installed in ${name}.\n${host.afterInstall}`,
        already: `Waymark is already installed in ${name}.\n${host.afterInstall}`,
      });
      return withHistoryOffer(call, installed);
    },
  });
}

export default {
  summary: "Add Waymark to a host.",
  example: "waymark install pi",
  commands: Object.fromEntries(ADAPTERS.map((host) => [host.facts.id, installIn(host)])),
} satisfies Group;
