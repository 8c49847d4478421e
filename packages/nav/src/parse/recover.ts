import type { Entry, Structure } from "../item.ts";

/** A line at the margin that starts a definition in one of the common languages. */
const DEFINITION =
  /^(?:(?:export|default|declare|abstract|async|pub(?:\(\w+\))?|unsafe)\s+)*(?:function|class|interface|enum|type|const|def|fn|func|struct|trait|impl)\b/;
const LEADS_IN = /^(?:@|#|\/\/|\/\*| \*)/;

/** The index of the first line of each top-level stretch: a definition with the comments and decorators above it. */
function stretches(lines: string[]): { first: number; head: number }[] {
  return lines.flatMap((line, head) => {
    if (!DEFINITION.test(line)) return [];
    let first = head;
    while (LEADS_IN.test(lines[first - 1] ?? "")) first--;
    return [{ first, head }];
  });
}

/**
 * An unclosed bracket makes the parser swallow the definitions after it, or nest them in the broken one. If that has
 * happened, this reads each top-level stretch on its own, so the damage stays where the mistake is.
 */
export function recover(text: string, parsed: Structure, read: (text: string) => Structure): Structure {
  const { errorLine } = parsed;
  if (!errorLine) return parsed;
  const lines = text.split("\n");
  const found = stretches(lines);
  const topLines = (entries: Entry[]): Set<number> =>
    new Set(entries.filter((each) => each.depth === 0).map((each) => each.line));
  const headsIn = (tops: Set<number>): number => found.filter(({ head }) => tops.has(head + 1)).length;
  const before = headsIn(topLines(parsed.entries));
  if (before === found.length) return parsed;

  const cuts = [...new Set([0, ...found.map(({ first }) => first)])];
  const entries: Entry[] = [];
  const prints: string[] = [];
  const words: string[] = [];
  let firstError: number | undefined;
  cuts.forEach((cut, index) => {
    const stretch = lines
      .slice(cut, cuts[index + 1])
      .join("\n")
      .trimEnd();
    let part = read(`${stretch}\n`);
    if (part.errorLine) {
      firstError ??= Math.min(part.errorLine + cut, cuts[index + 1] ?? lines.length);
      const unclosed = stretch.split("{").length - stretch.split("}").length;
      const closed = unclosed > 0 ? read(stretch + "}".repeat(unclosed)) : part;
      if (closed.entries.length > part.entries.length) part = closed;
    }
    for (const print of part.fingerprints?.entries ?? []) prints.push(print);
    for (const each of part.fingerprints?.words ?? []) words.push(each);
    for (const entry of part.entries) {
      const { startLine, endLine, docLine, line } = entry;
      entries.push({
        ...entry,
        startLine: startLine + cut,
        endLine: endLine + cut,
        docLine: docLine + cut,
        line: line + cut,
      });
    }
  });
  // Code that is not indented inside a namespace also looks swallowed, and cutting it up would lose the namespace.
  const lostNamespace = parsed.entries.some(
    ({ kind, line, endLine }) =>
      kind === "namespace" && !entries.some((each) => each.line === line && each.endLine === endLine),
  );
  if (lostNamespace || headsIn(topLines(entries)) <= before) return parsed;
  const fingerprints = parsed.fingerprints && { ...parsed.fingerprints, entries: prints, words };
  return {
    entries,
    imports: parsed.imports,
    ...(parsed.namespaces && { namespaces: parsed.namespaces }),
    errorLine: firstError ?? errorLine,
    ...(fingerprints && { fingerprints }),
  };
}
