import { plural } from "@x/core/internal";
import type { ImportEdge, ImportGraph } from "../graph/imports.ts";
import { renderHint } from "../hints.ts";
import { fit, type RenderOptions } from "./fit.ts";

function importLines(edges: ImportEdge[]): string[] {
  return [...new Set(edges.map(({ file }) => file))].flatMap((file) => {
    const own = edges.filter((edge) => edge.file === file);
    const listed = (status: ImportEdge["status"]): string[] => {
      const names = own.filter((edge) => edge.status === status).map(({ specifier }) => specifier);
      return names.length > 0 ? [` ${status}: ${names.join(", ")}`] : [];
    };
    return [
      `${file} imports`,
      ...own.flatMap(({ target }) => (target ? [` ${target}`] : [])),
      ...listed("unresolved"),
      ...listed("external"),
    ];
  });
}

function dependentLines(edges: ImportEdge[]): string[] {
  return edges.flatMap(({ file, line, target, byName }, index) => [
    ...(target === edges[index - 1]?.target ? [] : [`${target} is imported by`]),
    ` ${file}:${line}${byName ? ` (sees its package, and names ${byName})` : ""}`,
  ]);
}

/** The result of `imports` or `dependents` as text. */
export function renderImports(graph: ImportGraph, options: RenderOptions = {}): string {
  const { file, items, omitted, unresolved, unreadFiles } = graph;
  const outward = graph.direction === "imports";
  const nothing = outward ? `${file} imports nothing.` : `No import of ${file} was found.`;
  const lost = unresolved.items.length + unresolved.omitted;
  const examples = unresolved.items.map((edge) => `${edge.specifier} in ${edge.file}`).join(", ");
  return fit(
    items.length + omitted === 0 ? [nothing] : outward ? importLines(items) : dependentLines(items),
    [
      omitted && `${omitted} more; ${renderHint({ kind: "nav.more-imports" }, options)}`,
      lost &&
        (!outward || omitted) &&
        `${plural(lost, "import")} did not resolve${outward ? "" : ` and could hide a dependent, such as ${examples}`}`,
      unreadFiles && `incomplete: ${plural(unreadFiles, "file")} could not be read`,
    ],
    options,
  );
}
