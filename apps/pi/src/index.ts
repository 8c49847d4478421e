// What the command needs. Pi itself loads extension.ts, through ../entry.ts.
export { checkPi } from "./install/check.ts";
export { findPiInstallation, type PiEntry, type PiInstallation } from "./install/find.ts";
export { type PiStep, planPiInstall, planPiUninstall, runPiSteps } from "./install/plan.ts";
