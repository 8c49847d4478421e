// The tests' drivers of real hosts. They are TypeScript, which Node 20 cannot load, so they are compiled first.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

// As deep in the checkout as the source, which finds the cache of hosts relative to itself.
const compiled = new URL("../test-fixtures/dist/hosts/index.js", import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL("../test-fixtures/src/hosts/index.ts", import.meta.url))],
  outfile: fileURLToPath(compiled),
  bundle: true,
  format: "esm",
  platform: "node",
});

export const hosts = await import(compiled);
