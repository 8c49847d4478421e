export { codexDialect } from "./dialect.ts";
export { checkCodex } from "./install/check.ts";
export { type CodexPlan, planCodexInstall, planCodexUninstall } from "./install/plan.ts";
