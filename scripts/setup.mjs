// `npm run setup`, and with --prepare the build that makes an install from a git URL work.
import { buildCommand, buildLibraries } from "./workspace.mjs";

const preparing = process.argv.includes("--prepare");
const insidePnpm = process.env.WAYMARK_SETUP || process.env.npm_config_user_agent?.startsWith("pnpm/");

if (!preparing) {
  buildCommand();
  buildLibraries();
} else if (!insidePnpm || process.env.npm_command === "pack") {
  buildCommand();
}
