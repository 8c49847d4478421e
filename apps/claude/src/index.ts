import { CLAUDE } from "@x/core/hosts";
import type { HostAdapter } from "@x/host-kit";
import { claudeDialect } from "./dialect.ts";
import { checkClaude } from "./install/check.ts";
import { describeInstall, planInstall, planUninstall } from "./install/plan.ts";
import { claudeModel } from "./model.ts";
import { SERVER } from "./places.ts";

export const claudeAdapter: HostAdapter = {
  facts: CLAUDE,
  installHelp: "Run it again after an upgrade. It adds no permission rule.",
  afterInstall: `Start Claude Code afresh. It asks before Waymark's tools until you allow ${SERVER} in /permissions.
In a project, \`waymark memory import\` offers what Claude Code has remembered for your review.`,
  describeInstall,
  planInstall,
  planUninstall,
  check: checkClaude,
  lendModel: claudeModel,
  dialect: claudeDialect,
  serveHooks: async (env) => (await import("./hooks/serve.ts")).serve(env),
};
