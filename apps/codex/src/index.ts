import { CODEX } from "@x/core/hosts";
import type { HostAdapter } from "@x/host-kit";
import { codexDialect } from "./dialect.ts";
import { checkCodex } from "./install/check.ts";
import { planInstall, planUninstall } from "./install/plan.ts";
import { codexModel } from "./model.ts";

export const codexAdapter: HostAdapter = {
  facts: CODEX,
  installHelp: "Run it again after an upgrade. It leaves trust in the hooks to you, and adds no approval rule.",
  afterInstall: `Codex runs no hook until you trust it. Start Codex afresh and trust Waymark's in the review that it opens
with, or type /hooks; an upgrade needs this again. \`waymark doctor\` shows whether they are on.`,
  planInstall,
  planUninstall,
  check: checkCodex,
  lendModel: codexModel,
  dialect: codexDialect,
  serveHooks: async (env) => (await import("./hooks/serve.ts")).serve(env),
};
