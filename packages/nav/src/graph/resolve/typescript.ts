import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { ancestors, type FileTree, type Resolver, remembering } from "./tree.ts";

const { dirname, join } = posix;
const ENDINGS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json"];

type Json = Record<string, unknown>;
const record = (value: unknown): Json => (typeof value === "object" && value ? (value as Json) : {});
/** Every string in a value, such as each condition of an `exports` entry. */
const strings = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(record(value)).flatMap(strings);

interface Aliases {
  baseUrl?: string;
  paths?: { folder: string; map: Json };
}

/** What a map with `*` patterns gives for a specifier: an exact key first, then the longest prefix. */
function expand(map: Json, specifier: string): string[] {
  if (Object.hasOwn(map, specifier)) return strings(map[specifier]);
  for (const key of Object.keys(map).sort((a, b) => b.indexOf("*") - a.indexOf("*"))) {
    const [before = "", after] = key.split("*");
    if (after === undefined || !specifier.startsWith(before) || !specifier.endsWith(after)) continue;
    const middle = specifier.slice(before.length, specifier.length - after.length);
    return strings(map[key]).map((target) => target.split("*").join(middle));
  }
  return [];
}

/** Resolves relative paths, tsconfig paths, `#` imports and workspace packages. */
export function typescriptResolver(tree: FileTree): Resolver {
  const json = remembering((file) => record(parse(tree.text(file), [], { allowTrailingComma: true })));
  const packages = new Map(
    tree
      .named("package.json")
      .toSorted((a, b) => b.length - a.length)
      .map((file) => [json(file).name, dirname(file)]),
  );

  const asFile = remembering((given): string | undefined => {
    const path = given.replace(/\/$/, "");
    const [, stem, flavour] = /^(.*?)(?:\.d)?\.([mc]?)[jt]sx?$/.exec(path) ?? [];
    const sources = stem ? [`${stem}.${flavour}ts`, `${stem}.tsx`] : [];
    const typings = stem ? [`${stem}.d.${flavour}ts`] : [];
    return (
      tree.first([...sources, path, ...typings]) ??
      tree.first(ENDINGS.map((ending) => path + ending)) ??
      tree.first(ENDINGS.map((ending) => join(path, `index${ending}`)))
    );
  });
  const firstFile = (paths: string[]): string | undefined => paths.map(asFile).find(Boolean);

  /** A package's entries usually name build output, so the source beside it is tried first. */
  const inPackage = (folder: string, entries: string[]): string | undefined =>
    firstFile(
      [
        ...entries.map((entry) => entry.replace(/^(\.\/)?(dist|build|lib|out)(\/(esm|cjs|types|src))?\//, "src/")),
        ...entries,
      ].map((entry) => join(folder, entry)),
    );

  function packageEntry(folder: string, subpath: string): string | undefined {
    const { exports, source, types, module, main } = json(join(folder, "package.json"));
    const map = Object.keys(record(exports))[0]?.startsWith(".") ? record(exports) : { ".": exports };
    const usual =
      subpath === "."
        ? [...strings([source, types, module, main]), "src/index", "index"]
        : [subpath, join("src", subpath)];
    return inPackage(folder, expand(map, subpath)) ?? inPackage(folder, usual);
  }

  function aliasesIn(file: string, seen: string[]): Aliases {
    if (seen.includes(file) || !tree.has(file)) return {};
    const { extends: parents, compilerOptions } = json(file);
    const folder = dirname(file);
    const inherited = strings(parents).map((parent) => {
      const [, name, rest = "/tsconfig.json"] = /^((?:@[^/]+\/)?[^/]+)(\/.*)?$/.exec(parent) ?? [];
      const path = parent.startsWith(".") ? join(folder, parent) : join(packages.get(name) ?? "node_modules", rest);
      return aliasesIn(tree.first([path, `${path}.json`]) ?? path, [...seen, file]);
    });
    const { baseUrl, paths } = record(compilerOptions);
    return Object.assign(
      {},
      ...inherited,
      typeof baseUrl === "string" && { baseUrl: join(folder, baseUrl) },
      paths && { paths: { folder, map: record(paths) } },
    );
  }

  /** The configurations that may govern a folder, nearest first, each followed by those that it references. */
  const aliasesFor = remembering((folder): Aliases[] =>
    ancestors(folder).flatMap((each) => {
      const file = tree.first([join(each, "tsconfig.json"), join(each, "jsconfig.json")]);
      if (!file) return [];
      const referenced = strings(json(file).references)
        .map((path) => join(each, path))
        .filter((path) => dirname(path) === each);
      return [file, ...referenced].map((config) => aliasesIn(config, []));
    }),
  );

  return (from, { specifier: given }) => {
    const specifier = given.replace(/\?.*/, "");
    const folder = dirname(from);
    const one = (file: string | undefined): string[] => (file ? [file] : []);
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const path = join(folder, specifier);
      return one(asFile(path) ?? (tree.has(join(path, "package.json")) ? packageEntry(path, ".") : undefined));
    }
    if (specifier.startsWith("node:")) return "external";
    let aliased = false;
    for (const { baseUrl, paths } of aliasesFor(folder)) {
      const targets = paths ? expand(paths.map, specifier).map((target) => join(baseUrl ?? paths.folder, target)) : [];
      const file = firstFile([...targets, ...(baseUrl ? [join(baseUrl, specifier)] : [])]);
      if (file) return [file];
      aliased ||= targets.length > 0 && !paths?.map["*"] && !targets.some((target) => target.includes("node_modules"));
    }
    if (specifier.startsWith("#")) {
      const home = ancestors(folder).find((each) => tree.has(join(each, "package.json"))) ?? ".";
      return one(inPackage(home, expand(record(json(join(home, "package.json")).imports), specifier)));
    }
    if (isBuiltin(specifier)) return "external";
    const [, name, rest = ""] = /^((?:@[\w.-]+\/)?\w[^/]*)(\/.*)?$/.exec(specifier) ?? [];
    const home = name && packages.get(name);
    if (home) return one(packageEntry(home, `.${rest}`));
    return aliased || !name ? [] : "external";
  };
}
