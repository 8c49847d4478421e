// Bundles the background supervisor, which runs as a process of its own.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleOptions } from "../../../scripts/bundle-options.mjs";

await build({
  ...bundleOptions,
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  entryPoints: ["src/run/supervisor.ts"],
  outfile: "assets/supervisor/supervisor.mjs",
});
