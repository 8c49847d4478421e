// Bundles the background supervisor, which runs as a process of its own, and what is preloaded in a sandbox.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleOptions } from "../../../scripts/bundle-options.mjs";

await build({
  ...bundleOptions,
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  entryPoints: ["src/run/supervisor.ts"],
  outfile: "assets/supervisor/supervisor.mjs",
});
await build({
  ...bundleOptions,
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  entryPoints: ["src/run/socket-output.ts"],
  outfile: "assets/supervisor/socket-output.cjs",
  format: "cjs",
  banner: {},
});
