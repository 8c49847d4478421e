// What the command needs. Pi itself loads extension.ts, through ../entry.ts.
import { PI } from "@x/core/hosts";
import type { HostAdapter } from "@x/host-kit";
import { checkPi } from "./install/check.ts";
import { planInstall, planUninstall } from "./install/plan.ts";
import { piModel } from "./model.ts";

export const piAdapter: HostAdapter = {
  facts: PI,
  installHelp: "Pi loads it from this folder, and any other copy of Waymark is taken out of the same settings.",
  afterInstall: "Start Pi, or type /reload in it; /waymark shows that it is there.",
  installsLocally: true,
  planInstall,
  planUninstall,
  check: checkPi,
  lendModel: piModel,
};
