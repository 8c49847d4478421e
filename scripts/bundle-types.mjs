// The root package's types: a declaration file for each source that a subpath's types reach, with `@x/*` made relative.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import ts from "typescript";
import { SUBPATHS } from "./subpaths.mjs";
import { root } from "./workspace.mjs";

const SPECIFIER = /(?<=(?:from |import\()")[^"]+(?=")/g;

function sourceOf(specifier, from) {
  if (specifier.startsWith(".")) return posix.join(posix.dirname(from), specifier).replace(/(\.ts)?$/, ".ts");
  const [, name, entry = ""] = /^@x\/([^/]+)(\/.+)?$/.exec(specifier) ?? [];
  return name && `packages/${name}/src${entry}/index.ts`;
}

/** Writes the declarations to `outdir`, with `NAME.d.ts` for each subpath. */
export function bundleTypes(outdir) {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const emitting = { noEmit: false, incremental: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const program = ts.createProgram(
    Object.values(SUBPATHS).map((source) => join(root, source)),
    { ...options, ...emitting },
  );
  const write = (name, text) => {
    mkdirSync(dirname(join(outdir, name)), { recursive: true });
    writeFileSync(join(outdir, name), text);
  };
  const reached = new Set(Object.values(SUBPATHS));
  for (const source of reached) {
    const relative = (specifier) => {
      const target = sourceOf(specifier, source);
      if (!target) return specifier;
      reached.add(target);
      return `./${posix.relative(posix.dirname(source), target).replace(/\.ts$/, ".js")}`;
    };
    const file = program.getSourceFile(join(root, source));
    if (!file) throw new Error(`The types reach ${source}, which does not exist.`);
    program.emit(file, (_name, text) => write(source.replace(/\.ts$/, ".d.ts"), text.replace(SPECIFIER, relative)));
  }
  for (const [name, source] of Object.entries(SUBPATHS))
    write(`${name}.d.ts`, `export * from "./${source.replace(/\.ts$/, ".js")}";\n`);
}
