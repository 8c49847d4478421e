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

/** The libraries that core loads with `require`, and the one function of each that it uses. */
const REQUIRED = { chardet: "analyse", "write-file-atomic": "sync" };

/** A `require` gets no chunk of its own as an `import()` does, so every start would read the library. */
const requiredApart = {
  name: "required-apart",
  setup(esbuild) {
    const filter = new RegExp(`^(${Object.keys(REQUIRED).join("|")})$`);
    esbuild.onResolve({ filter }, ({ path }) => ({ path: `./${path}.cjs`, external: true }));
  },
};

/** Writes the files that the CommonJS programs load when they first need one of those libraries. */
export async function bundleRequired(outdir) {
  for (const [name, member] of Object.entries(REQUIRED)) {
    const contents = `exports.${member} = require("${name}").${member};`;
    await build({
      ...bundleOptions,
      stdin: { contents, resolveDir: join(root, "packages/core") },
      format: "cjs",
      banner: {},
      minify: true,
      outfile: join(outdir, `${name}.cjs`),
    });
  }
}

/**
 * The entries as ES modules, one for each of our source files. Left alone, esbuild keeps a file with every file that its
 * index reaches, so one name from a library would bring all of it.
 */
async function splitByFile({ entries, outdir, plugins = [] }) {
  const options = { ...bundleOptions, absWorkingDir: root, outdir, splitting: true, write: false, banner: {}, plugins };
  const { metafile } = await build({ ...options, entryPoints: entries, metafile: true });
  const used = new Set(Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)));
  for (const entry of Object.values(entries)) used.delete(entry);
  const sources = [...used].filter((file) => /^(?:apps|packages)\/[^/]+\/src\//.test(file));
  const entryPoints = { ...entries, ...Object.fromEntries(sources.map((file, at) => [`source-${at}`, file])) };
  const { outputFiles } = await build({ ...options, entryPoints });
  return new Map(outputFiles.map((file) => [file.path, file.text]));
}

/** Rollup regroups those modules, so that each entry and each `import()` loads only the files that it uses. */
async function regroup({ entries, outdir, plugins }, options) {
  const chunks = await splitByFile({ entries, outdir, plugins });
  return rollup({
    input: Object.keys(entries).map((name) => join(outdir, `${name}.js`)),
    // A package that may be absent counts as a side effect, so that its import never moves to another's chunk.
    treeshake: { moduleSideEffects: (id) => bundleOptions.external.some((name) => `${id}/`.startsWith(`${name}/`)) },
    logLevel: "warn",
    // web-tree-sitter has an `eval` that we cannot take out.
    onwarn: (warning, warn) => warning.code === "EVAL" || warn(warning),
    plugins: {
      resolveId: (id) => (chunks.has(id) ? id : id.startsWith("./") && join(outdir, id)),
      load: (id) => chunks.get(id),
    },
    ...options,
  });
}

/** Bundles entries that share their chunks, so that each class exists once. */
export async function bundleModules({ entries, outdir }) {
  const bundle = await regroup({ entries, outdir });
  await bundle.write({ dir: outdir, format: "es", experimentalMinChunkSize: 12_000, intro: bundleOptions.banner.js });
}

/**
 * Bundles a program whose start-up time matters: all that it always needs goes into `<name>.cjs`, and each `import()`
 * stays a file of its own. Every `import()` becomes a `require`, since the code is loaded through `vm`.
 */
export async function bundleCommonJs({ entry, name, outdir, plugins }) {
  const input = { entries: { [name]: entry }, outdir, plugins: [...plugins, requiredApart] };
  const bundle = await regroup(input, { preserveEntrySignatures: false });
  await bundle.write({
    dir: outdir,
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: `${name}-[hash].cjs`,
    hoistTransitiveImports: false,
    dynamicImportInCjs: false,
    plugins: {
      renderChunk: (code) => transform(code, { minifyWhitespace: true, minifySyntax: true, target: "node20" }),
    },
  });
}
