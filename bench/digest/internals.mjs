// The digest's own code with its trees left open, so that a fold can be scored by trees that never saw it.
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { bundleOptions } from "../../scripts/bundle-options.mjs";
import { scratch } from "../measure.mjs";

export const SOURCE = fileURLToPath(new URL("../../packages/ctx-store/src", import.meta.url));
const outfile = join(scratch(), "internals.mjs");

await build({
  ...bundleOptions,
  outfile,
  stdin: {
    resolveDir: SOURCE,
    contents: `export { openCaptures } from "./index.ts";
      export { sampleOf } from "./digest/sample.ts";
      export { featuresOf } from "./digest/scorer/features.ts";
      export { default as trees } from "./digest/scorer/trees.generated.json" with { type: "json" };`,
  },
});

export const { openCaptures, sampleOf, featuresOf, trees } = await import(pathToFileURL(outfile));
