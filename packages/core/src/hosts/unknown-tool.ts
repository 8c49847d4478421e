// A tool that nobody has described, such as an MCP server's. Only its annotations can say that it is harmless.
import { asArguments, type ToolEffect, type ToolRequest } from "../tool-call.ts";
import { patchedFiles, pathsAmong, removedByPatch } from "./call-parts.ts";

const PATH_KEY =
  /^(?:(?:target|source|src|dest|destination|new|old|output|relative|absolute|abs|notebook|file|dir)_?)?(?:paths?|files?|filenames?|dir|directory|folder)$|^(?:source|destination|dest)$/i;
/** Under these keys, each object may name a file of its own. */
const HOLDS_CHANGES = /^(?:files?|edits?|changes|replacements|patches|operations?)$/i;
const READING_WORD = /^(?:read|view|cat|open|get|load|fetch|show|search|grep|find|list|ls|glob|stat|tree|head|tail)$/;
const LISTING_WORD = /^(?:list|ls|glob|stat|tree)$/;
const WRITING_WORD =
  /^(?:write|edit|editor|patch|replace|create|append|insert|delete|remove|move|rename|save|update|overwrite)$/;
/** All of a name, since `delete_lines` and `rename_symbol` only edit. */
const REMOVER = /^(?:fs |file )?(delete|remove|move|rename)(?: (?:files?|paths?|dir|directory|folder))?$/;

/** The words of a tool's own name, without its server's: `mcp__fs__readFile` gives `read` and `file`. */
export function wordsOfName(name: string): string[] {
  const own = name.split("__").at(-1) ?? "";
  return own.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
}

export const isNamedAsWriter = (name: string): boolean => wordsOfName(name).some((word) => WRITING_WORD.test(word));

/** The paths that arguments name, under the usual keys or inside a patch. */
export function pathsInArguments(args: unknown, cwd?: string): string[] {
  const fields = asArguments(args) ?? { input: args };
  const found = Object.entries(fields).flatMap(([key, value]) => {
    const parts = HOLDS_CHANGES.test(key) ? [value].flat().filter((part) => typeof part === "object") : [];
    if (parts.length > 0) return parts.flatMap((part) => pathsInArguments(part));
    if (PATH_KEY.test(key)) return [value].flat();
    const isPatch = typeof value === "string" && value.trimStart().startsWith("*** Begin Patch");
    return isPatch ? patchedFiles(value) : [];
  });
  return pathsAmong(found, cwd);
}

/** Those of the paths that a tool changes which it deletes or moves away, by its name or its patch. Absolute. */
export function removedByTool(
  { name = "", args }: { name?: string; args?: unknown },
  paths: readonly string[],
  cwd: string,
): string[] {
  const fields = asArguments(args) ?? { input: args };
  const verb = REMOVER.exec(wordsOfName(name).join(" "))?.[1] ?? fields.command;
  if (verb === "delete" || verb === "remove") return pathsAmong(paths, cwd);
  if (verb === "move" || verb === "rename") {
    const sources = Object.entries(fields).filter(([key]) => !/^(?:dest|new|target|output)/i.test(key));
    return pathsInArguments(Object.fromEntries(sources), cwd);
  }
  const patches = Object.values(fields).filter((value) => typeof value === "string");
  return pathsAmong(patches.flatMap(removedByPatch), cwd).filter((path) => pathsAmong(paths, cwd).includes(path));
}

/** Its name and arguments give only a guess at the files that it touches, which is enough to apply a rule. */
export function unknownTool({ name, args, annotations }: Omit<ToolRequest, "id">, cwd?: string): ToolEffect {
  const readOnly = annotations?.readOnlyHint === true;
  const paths = pathsInArguments(args, cwd);
  const words = wordsOfName(name);
  if (paths.length === 0) return { kind: "other", ...(readOnly && { readOnly }) };
  if (!readOnly && isNamedAsWriter(name)) return { kind: "other", writes: paths };
  const reads = words.some((word) => LISTING_WORD.test(word)) ? [] : paths;
  const seemsToRead = readOnly || words.some((word) => READING_WORD.test(word));
  return { kind: "other", readOnly, reads, writes: seemsToRead ? [] : paths };
}
