import { type Bounded, bound, WaymarkError } from "@x/core/internal";
import { type Format, familyOf, isCode } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { statFile, tryParse } from "../files/sources.ts";
import { byStanding } from "../find/candidates.ts";
import { byFile, type Indexer, type IndexOptions } from "../indexing/indexer.ts";
import { factsOf } from "../indexing/record.ts";
import type { Import } from "../item.ts";
import type { CallOptions } from "../signal.ts";
import { namespaceUses, withDeclarations } from "./namespaces.ts";
import { createResolver } from "./resolve/index.ts";
import type { Resolver } from "./resolve/tree.ts";

/** Options of `imports` and `dependents`. */
export interface GraphOptions extends CallOptions, IndexOptions {
  /** How many steps to follow, 1 by default. */
  depth?: number | undefined;
  /** 100 by default. */
  limit?: number | undefined;
}

/** One import. */
export interface ImportEdge {
  /** The importing file. */
  file: string;
  line: number;
  specifier: string;
  status: "resolved" | "external" | "unresolved";
  /** The imported file, if the import resolved. */
  target?: string;
  /** For a use through a package or namespace: a name of `target` that the file holds. */
  byName?: string;
  /** Steps from the file that was asked about, from 1. */
  depth: number;
}

/** Imports from or to a file, nearest first. */
export interface ImportGraph extends Bounded<ImportEdge> {
  file: string;
  direction: "imports" | "dependents";
  /** Imports that did not resolve. For `dependents` these are all such in the language, as any might be one. */
  unresolved: Bounded<ImportEdge>;
  /** Files whose imports are unknown, because they are too large, minified or were not reached in time. */
  unreadFiles: number;
}

function edgesOf(resolve: Resolver, file: string, imports: Import[], depth: number): ImportEdge[] {
  const edges = imports.flatMap((found): ImportEdge[] => {
    const edge = { file, line: found.line, specifier: found.specifier, depth };
    const targets = resolve(file, found);
    if (targets === "external" || targets.length === 0)
      return [{ ...edge, status: targets === "external" ? targets : "unresolved" }];
    return targets.filter((target) => target !== file).map((target) => ({ ...edge, status: "resolved", target }));
  });
  const seen = new Set<string>();
  return edges.filter(({ target, specifier }) => seen.size < seen.add(target ?? `\0${specifier}`).size);
}

/** Follows `step` breadth first from `start`, visiting each file once. */
async function walk(
  start: string,
  depth: number,
  step: (file: string, depth: number) => Promise<ImportEdge[]>,
): Promise<ImportEdge[]> {
  const edges: ImportEdge[] = [];
  const depths = new Map([[start, 0]]);
  for (const [file, reached] of depths) {
    if (reached >= depth) break;
    for (const edge of await step(file, reached + 1)) {
      edges.push(edge);
      for (const next of [edge.file, edge.target]) if (next && !depths.has(next)) depths.set(next, reached + 1);
    }
  }
  return edges;
}

/** Refuses a format whose imports are not read, since an empty answer would say that there are none. */
function requireImports(format: Format | undefined): void {
  if (isCode(format) && ("imports" in format || ("scanner" in format && format.scanner?.imports))) return;
  throw new WaymarkError("unavailable", `Imports are not read from ${format?.name} files.`);
}

/** What a file imports. */
export async function imports(
  repository: Repository,
  path: string,
  { depth = 1, limit = 100 }: GraphOptions,
): Promise<ImportGraph> {
  const { paths, sources, ripgrep, formatOf } = repository;
  const file = paths.name(path);
  const source = sources.read(file);
  await sources.parse(source);
  requireImports(source.format);
  const resolve = createResolver(repository, await ripgrep.files());
  let unreadFiles = 0;
  const edges = await walk(file, depth, async (from, reached) => {
    if (from !== file && !isCode(formatOf(from))) return [];
    const parsed = await tryParse(sources, from);
    if (!parsed) unreadFiles++;
    return edgesOf(resolve, from, parsed?.imports ?? [], reached);
  });
  const unresolved = bound(
    edges.filter(({ status }) => status === "unresolved"),
    limit,
  );
  return { file, direction: "imports", ...bound(edges, limit), unresolved, unreadFiles };
}

/** What imports a file. */
export async function dependents(
  repository: Repository,
  index: Indexer,
  path: string,
  options: GraphOptions,
): Promise<ImportGraph> {
  const { depth = 1, limit = 100 } = options;
  const { paths, ripgrep, formatOf } = repository;
  const file = paths.name(path);
  statFile(paths.place(file), file);
  const all = await ripgrep.files();
  const format = formatOf(file);
  // Scripts import data and style sheets too.
  const isProgram = isCode(format) && format.name !== "css";
  if (isProgram && !("scanner" in format)) requireImports(format);
  const families = isProgram ? [familyOf(format)] : ["typescript", familyOf(format)];
  const wanted = all.filter((each) => isCode(formatOf(each)) && families.includes(familyOf(formatOf(each))));
  const { records: indexed, pending } = await index(repository, { wanted, all }, options);
  const records = byFile(indexed);
  const facts = new Map([...records].map(([each, record]) => [each, factsOf(record)]));
  const resolve = withDeclarations(createResolver(repository, all.includes(file) ? all : [...all, file]), facts);
  const importers = new Map<string | undefined, ImportEdge[]>();
  for (const from of [...facts.keys()].sort(byStanding)) {
    for (const edge of edgesOf(resolve, from, facts.get(from)?.imports ?? [], 1)) {
      if (edge.status !== "external" && !importers.get(edge.target)?.push(edge)) importers.set(edge.target, [edge]);
    }
  }
  const neighbours = (target: string): ImportEdge[] =>
    namespaceUses(target, facts, records)
      .map(({ name, ...use }): ImportEdge => ({ ...use, status: "resolved", target, byName: name, depth: 1 }))
      .sort((a, b) => byStanding(a.file, b.file));
  const listed = new Set([file]);
  const edges = await walk(file, depth, async (target, reached) =>
    [...(importers.get(target) ?? []), ...neighbours(target)]
      .filter((edge) => listed.size < listed.add(edge.file).size)
      .map((edge) => ({ ...edge, depth: reached })),
  );
  return {
    file,
    direction: "dependents",
    ...bound(edges, limit),
    unresolved: bound(importers.get(undefined) ?? [], Number.isFinite(limit) ? 3 : limit),
    unreadFiles: pending + [...facts.values()].filter(({ skipped }) => skipped).length,
  };
}
