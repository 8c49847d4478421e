import type { Repository } from "../files/repository.ts";
import { tryParse } from "../files/sources.ts";
import { basesOf, type Spot } from "./approximate.ts";
import { columnOf, type Position } from "./position.ts";

/** Asks the server for the definitions or references of a place. */
export type Follow = (relation: "definition" | "references", position: Position) => Promise<Spot[]>;

/** For a server without type hierarchies: the definitions of the names in a type's list of bases. */
export async function supertypesOf({ sources }: Repository, position: Position, follow: Follow): Promise<Spot[]> {
  const [declared] = await follow("definition", position);
  const parsed = declared && (await tryParse(sources, declared.file));
  const type = parsed?.items.find((item) => item.line === declared?.line && item.name === position.name);
  if (!parsed || !type) return [];
  const { source } = parsed;
  const spots: Spot[] = [];
  for (const name of basesOf(type)) {
    const line = source.lines.findIndex((text, index) => index >= type.line - 1 && columnOf(text, name)) + 1;
    if (line > 0)
      spots.push(
        ...(await follow("definition", { source, name, line, column: columnOf(source.lines[line - 1], name) })),
      );
  }
  return spots;
}

/** For a server without type hierarchies: the types in whose list of bases a reference lies. */
export async function subtypesOf({ sources }: Repository, position: Position, follow: Follow): Promise<Spot[]> {
  const spots: Spot[] = [];
  for (const { file, line } of await follow("references", position)) {
    const parsed = await tryParse(sources, file);
    const type = parsed?.items.findLast((item) => item.line <= line && line <= item.endLine);
    if (!type || !basesOf(type).includes(position.name)) continue;
    spots.push({ file, line: type.line, column: columnOf(parsed?.source.lines[type.line - 1], type.name) || 1 });
  }
  return spots;
}
