// Starts the hook, which Claude Code runs around every tool call. Its compiled code is kept in the plugin's data folder.
import { join } from "node:path";
import { startCompiled } from "@x/core/start";

startCompiled({
  file: join(__dirname, "claude-hooks.cjs"),
  cacheDir: process.env.CLAUDE_PLUGIN_DATA,
  use: process.argv[2] ?? "",
  require,
});
