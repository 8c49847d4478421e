import { setTimeout as sleep } from "node:timers/promises";
import { WaymarkError } from "@x/core";
import type { LanguageServer } from "./language-server.ts";
import type { Position } from "./position.ts";
import type { Relation } from "./relations.ts";

interface Range {
  start: { line: number; character: number };
}

/** The protocol's locations, links and hierarchy items, as far as they are read here. */
interface Located {
  uri?: string;
  range?: Range;
  selectionRange?: Range;
  targetUri?: string;
  targetSelectionRange?: Range;
  from?: Located;
  to?: Located;
  fromRanges?: Range[];
}

type Markup = string | { value: string };

/** A server's answer. Lines and columns count from 1. */
export interface ServerAnswer {
  places: { uri: string; line: number; column: number }[];
  text?: string;
}

/** The capability that each relation needs, its request, and for a hierarchy the request that follows. */
const REQUESTS: Record<Relation, [capability: string, method: string, then?: string]> = {
  definition: ["definitionProvider", "definition"],
  references: ["referencesProvider", "references"],
  implementation: ["implementationProvider", "implementation"],
  "type-definition": ["typeDefinitionProvider", "typeDefinition"],
  hover: ["hoverProvider", "hover"],
  callers: ["callHierarchyProvider", "prepareCallHierarchy", "callHierarchy/incomingCalls"],
  callees: ["callHierarchyProvider", "prepareCallHierarchy", "callHierarchy/outgoingCalls"],
  supertypes: ["typeHierarchyProvider", "prepareTypeHierarchy", "typeHierarchy/supertypes"],
  subtypes: ["typeHierarchyProvider", "prepareTypeHierarchy", "typeHierarchy/subtypes"],
};
/** The codes with which a server asks to be asked again. */
const TRY_AGAIN = new Set([-32801, -32802]);

const listOf = <T>(answer: T | T[] | null | undefined): T[] => [answer ?? []].flat().filter(Boolean) as T[];

function placesOf(found: Located): ServerAnswer["places"] {
  const at = found.from ?? found.to ?? found;
  const uri = at.targetUri ?? at.uri;
  const ranges =
    found.from && found.fromRanges?.length
      ? found.fromRanges
      : [at.targetSelectionRange ?? at.selectionRange ?? at.range];
  return ranges.flatMap((range) =>
    uri && range ? [{ uri, line: range.start.line + 1, column: range.start.character + 1 }] : [],
  );
}

/** Whether the server offers a relation. */
export function offers(server: LanguageServer, relation: Relation): boolean {
  return Boolean(server.capabilities[REQUESTS[relation][0]]);
}

/** Asks a server that is ready. */
export async function ask(
  server: LanguageServer,
  relation: Relation,
  { source, line, column }: Position,
  deadline: number,
): Promise<ServerAnswer> {
  async function request<T>(method: string, params: object): Promise<T | null> {
    for (;;) {
      try {
        return await server.request<T>(method, params, deadline);
      } catch (cause) {
        if (cause instanceof WaymarkError) throw cause;
        if (!TRY_AGAIN.has((cause as { code: number }).code))
          throw new WaymarkError("unavailable", `the server failed: ${(cause as Error).message}`, { cause });
        await sleep(100);
      }
    }
  }
  const [, method, then] = REQUESTS[relation];
  const answer = await request<Located | Located[]>(`textDocument/${method}`, {
    textDocument: { uri: server.uriOf(source.file) },
    position: { line: line - 1, character: column - 1 },
    ...(relation === "references" && { context: { includeDeclaration: true } }),
  });
  if (relation === "hover") {
    const contents = listOf((answer as { contents?: Markup | Markup[] } | null)?.contents);
    return {
      places: [],
      text: contents
        .map((part) => (typeof part === "string" ? part : part.value))
        .join("\n")
        .trim(),
    };
  }
  const found = then
    ? (await Promise.all(listOf(answer).map((item) => request<Located[]>(then, { item })))).flatMap(listOf)
    : listOf(answer);
  return { places: found.flatMap(placesOf) };
}
