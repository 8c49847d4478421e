import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { errorCode, WaymarkError } from "../errors.ts";

/** Whether `path` is `root` or lies below it, going by the names alone. */
export function isInside(root: string, path: string): boolean {
  const rest = relative(root, path);
  return rest !== ".." && !rest.startsWith(`..${sep}`) && !isAbsolute(rest);
}

/** An absolute path as named from `root`, with `/`; `undefined` if it lies outside. */
export function pathFromRoot(root: string, path: string): string | undefined {
  return isInside(root, path) ? relative(root, path).split(sep).join("/") || "." : undefined;
}

/** An absolute path with every link followed, as far as it exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (cause) {
    const code = errorCode(cause);
    if (code === "ELOOP") throw new WaymarkError("invalid", `${path} is a loop of links.`, { cause });
    if ((code !== "ENOENT" && code !== "ENOTDIR") || dirname(path) === path) throw cause;
    const parent = realPathOf(dirname(path));
    const dangling = code === "ENOENT" && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return dangling ? realPathOf(resolve(parent, readlinkSync(path))) : join(parent, basename(path));
  }
}

/** The real path of `path`, which need not exist. Throws `refused` if it, or a link on the way, leads outside `root`. */
export function confine(root: string, path: string): string {
  const real = realPathOf(resolve(root, path));
  if (isInside(realpathSync.native(root), real)) return real;
  throw new WaymarkError("refused", `${path} is outside the workspace ${root}.`, {
    hint: "Only paths inside the workspace can be used, also through links.",
  });
}
