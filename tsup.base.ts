import type { Options } from "tsup";

/** How every library is built: ESM with types, and its declared dependencies left as imports. */
export const library: Options = {
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  dts: true,
  clean: true,
  removeNodeProtocol: false,
  silent: true,
};
