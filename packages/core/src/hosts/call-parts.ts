// What the hosts' classifiers share.
import { resolve } from "node:path";
import { shellQuote } from "../text/escape.ts";

const PATCHED_FILE = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const REMOVED_FILE = /^\s*\*\*\* (?:Delete File|Update File(?=.*\r?\n\s*\*\*\* Move to: )): (.+)$/gm;

/** The values that are paths, made absolute if the folder is known. */
export function pathsAmong(values: readonly unknown[], cwd?: string): string[] {
  const paths = values.flat().filter((value): value is string => typeof value === "string" && value !== "");
  return cwd === undefined ? paths : paths.map((path) => resolve(cwd, path));
}

function filesInPatch(patch: string, heading: RegExp): string[] {
  // Inside a script's string, the patch's line ends are written as `\n`.
  const lines = patch.includes("Begin Patch\\n") ? patch.replaceAll("\\n", "\n") : patch;
  return [...lines.matchAll(heading)].map(([, path = ""]) => path.trim());
}

/** The files that a patch in OpenAI's `apply_patch` format changes. */
export const patchedFiles = (patch: string): string[] => filesInPatch(patch, PATCHED_FILE);

/** Those of them that it deletes or moves away. */
export const removedByPatch = (patch: string): string[] => filesInPatch(patch, REMOVED_FILE);

/** A shell tool's command, given as a line or as a program and its arguments. */
export function commandLine(command: unknown): string | undefined {
  if (!Array.isArray(command)) return typeof command === "string" ? command : undefined;
  const words = command.map(String);
  const [shell = "", flag = "", script = ""] = words;
  const isScript = words.length === 3 && /sh(?:ell)?(?:\.exe)?$/.test(shell) && /^-l?c$|^-Command$/.test(flag);
  return isScript ? script : words.map(shellQuote).join(" ");
}
