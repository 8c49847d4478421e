import { lstatSync, readdirSync } from "node:fs";
import { isAbsolute, join, parse, resolve } from "node:path";
import type { Env } from "../agent.ts";
import { escapeRegExp } from "../text/escape.ts";
import type { Arg } from "./arg.ts";

/** Whether anything is there, a broken link included. A path that cannot be looked at may hold anything. */
export function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ENOTDIR";
  }
}

/** A glob for one name as a pattern. A bracket is taken to match any character, which errs towards more files. */
export function globPattern(glob: string): RegExp {
  const parts = glob.split(/(\*+|\?|\[[^\]]+\])/);
  const source = parts.map((part, at) => (at % 2 === 0 ? escapeRegExp(part) : part.startsWith("*") ? ".*" : "."));
  return new RegExp(`^${source.join("")}$`, "s");
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function expand(pattern: string): string[] {
  const { root } = parse(pattern);
  let paths = [root];
  for (const part of pattern.slice(root.length).split(/[\\/]/)) {
    const glob = /[*?[]/.test(part) ? globPattern(part) : undefined;
    const fits = (name: string): boolean =>
      Boolean(glob?.test(name)) && (part.startsWith(".") || !name.startsWith("."));
    paths = paths.flatMap((path) => (glob ? namesIn(path).filter(fits) : [part]).map((name) => join(path, name)));
  }
  return paths;
}

/** The absolute paths that a word names from `folder`, with globs expanded; `undefined` if that cannot be known. `env.PWD` is where the line starts. */
export function pathsOf(arg: Arg, folder: string | undefined, env: Env): string[] | undefined {
  const patterns = arg.exact ? [arg.value] : arg.patterns;
  if (!patterns) return undefined;
  const paths: string[] = [];
  for (const pattern of patterns.filter(Boolean)) {
    const tilde = arg.exact ? undefined : /^~[^/]*/.exec(pattern)?.[0];
    const start = tilde === "~" ? env.HOME : tilde === "~+" ? env.PWD : undefined;
    if (tilde && !start) return undefined;
    const path = tilde ? `${start}${pattern.slice(tilde.length)}` : pattern;
    if (folder === undefined && !isAbsolute(path)) return undefined;
    const absolute = resolve(folder ?? "", path);
    // With a slash at its end, a link stands for the folder behind it.
    const end = path.endsWith("/") ? "/" : "";
    paths.push(...(arg.exact ? [absolute] : expand(absolute)).map((each) => each + end));
  }
  return paths;
}
