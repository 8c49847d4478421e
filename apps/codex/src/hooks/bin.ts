// Starts the hook, which Codex runs twice for every command. Its compiled code is kept in the plugin's data folder.
import { join } from "node:path";
import { startCompiled } from "@x/core/start";

startCompiled({
  file: join(__dirname, "hooks.cjs"),
  cacheDir: process.env.PLUGIN_DATA,
  use: process.argv[2] ?? "",
  require,
});
