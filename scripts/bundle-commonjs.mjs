import { join } from "node:path";
import { build, transform } from "esbuild";
import { rollup } from "rollup";
import { bundleOptions } from "./bundle-options.mjs";
import { root } from "./workspace.mjs";

/** A hook names the tools and calls none, so it can start without the library that their schemas are made with. */
export const withoutToolSchemas = {
  name: "without-tool-schemas",
  setup(esbuild) {
    esbuild.onResolve({ filter: /^zod\b/ }, ({ importer }) =>
      /harness[\\/]src[\\/](?:tools[\\/]|conversation[\\/]own-tools)/.test(importer)
        ? { path: "zod", namespace: "absent" }
        : undefined,
    );
    esbuild.onLoad({ filter: /./, namespace: "absent" }, () => ({ contents: "module.exports = {};" }));
  },
};

/**
 * The program as ES modules, one for each of our source files. Left alone, esbuild keeps a file with every file that its
 * index reaches, so one name from a library would bring all of it.
 */
async function splitByFile({ entry, name, outdir, plugins }) {
  const options = { ...bundleOptions, absWorkingDir: root, outdir, splitting: true, write: false, banner: {}, plugins };
  const { metafile } = await build({ ...options, entryPoints: [entry], metafile: true });
  const used = new Set(Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)));
  const sources = [...used].filter((file) => file !== entry && /^(?:apps|packages)\/[^/]+\/src\//.test(file));
  const entryPoints = { [name]: entry, ...Object.fromEntries(sources.map((file, at) => [`source-${at}`, file])) };
  const { outputFiles } = await build({ ...options, entryPoints });
  return new Map(outputFiles.map((file) => [file.path, file.text]));
}

/**
 * Bundles a program whose start-up time matters: all that it always needs goes into `<name>.cjs`, and each `import()`
 * stays a file of its own. esbuild splits only ES modules, so Rollup regroups its chunks.
 * Every `import()` becomes a `require`, since the code is loaded through `vm`.
 */
export async function bundleCommonJs({ entry, name, outdir, plugins = [] }) {
  const chunks = await splitByFile({ entry, name, outdir, plugins });
  const bundle = await rollup({
    input: join(outdir, `${name}.js`),
    preserveEntrySignatures: false,
    treeshake: { moduleSideEffects: false },
    // web-tree-sitter has an `eval` that we cannot take out.
    onwarn: (warning, warn) => warning.code === "EVAL" || warn(warning),
    plugins: [
      {
        resolveId: (id) => (chunks.has(id) ? id : id.startsWith("./") && join(outdir, id)),
        load: (id) => chunks.get(id),
        renderChunk: (code) => transform(code, { minifyWhitespace: true, minifySyntax: true, target: "node20" }),
      },
    ],
  });
  await bundle.write({
    dir: outdir,
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: `${name}-[hash].cjs`,
    hoistTransitiveImports: false,
    dynamicImportInCjs: false,
  });
}
