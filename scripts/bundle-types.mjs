// The root package's types: each subpath's declarations, with the libraries' merged in and all that is unused left out.
// tsup's own `dts` takes six times as long for this many entries.
import { rmSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import ts from "typescript";
import { SUBPATHS } from "./subpaths.mjs";
import { root } from "./workspace.mjs";

/** The type checker has a task of its own, so this only writes. */
function emitDeclarations(outDir) {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const emitting = { noEmit: false, incremental: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const sources = Object.values(SUBPATHS).map((source) => join(root, source));
  ts.createProgram(sources, { ...options, ...emitting, rootDir: root, outDir }).emit();
}

/** Writes `NAME.d.ts` to `outdir` for each subpath. */
export async function bundleTypes(outdir) {
  const emitted = join(outdir, "each");
  const declarationOf = (source) => join(emitted, source.replace(/(\.ts)?$/, ".d.ts"));
  emitDeclarations(emitted);
  const findOwn = (specifier) => {
    const [, name, entry = ""] = /^@x\/([^/]+)(\/.+)?$/.exec(specifier) ?? [];
    if (name) return declarationOf(`packages/${name}/src${entry}/index.ts`);
    return specifier.startsWith(".") || isAbsolute(specifier) ? null : { id: specifier, external: true };
  };
  const bundle = await rollup({
    input: Object.fromEntries(Object.entries(SUBPATHS).map(([name, source]) => [name, declarationOf(source)])),
    plugins: [{ resolveId: findOwn }, dts()],
    treeshake: { moduleSideEffects: false },
  });
  await bundle.write({
    dir: outdir,
    entryFileNames: "[name].d.ts",
    chunkFileNames: "shared-[hash].d.ts",
    hoistTransitiveImports: false,
  });
  rmSync(emitted, { recursive: true });
}
