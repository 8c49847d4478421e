import { lstatSync, realpathSync } from "node:fs";
import { isAbsolute, resolve, sep } from "node:path";
import { confine, pathFromRoot } from "@x/core/internal";

/** Turns the paths that callers give into the names that results use. */
export interface Paths {
  root: string;
  /** The name of `path`, which is looked for from the working folder and then from the root. */
  name(path: string): string;
  /** The name of an absolute path: from the root with `/`, or absolute if it lies outside. */
  nameOf(absolute: string): string;
  /** Where a named file is. In a confined workspace, throws `refused` if that is outside. */
  place(file: string): string;
}

function isPresent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** `root` and `cwd` must be real paths. */
export function createPaths(root: string, cwd: string, confined: boolean): Paths {
  const nameOf = (absolute: string): string => pathFromRoot(root, absolute) ?? absolute.split(sep).join("/");
  const place = (file: string): string => (confined ? confine(root, file) : resolve(root, file));
  return {
    root,
    nameOf,
    place,
    name(path): string {
      const near = resolve(cwd, path);
      const useRoot = !isAbsolute(path) && !isPresent(near) && isPresent(resolve(root, path));
      const absolute = useRoot ? resolve(root, path) : near;
      if (confined) return nameOf(confine(root, absolute));
      try {
        return nameOf(realpathSync.native(absolute));
      } catch {
        return nameOf(absolute);
      }
    },
  };
}
