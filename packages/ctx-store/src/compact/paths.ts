// A list of paths, with each folder named once.
import { commonFolder } from "./folders.ts";

const PATH = /^[^\s:]*\/[^\s:]*$/;
const FEWEST_PATHS = 6;

/** The paths in their order, each run of one folder's under its name. Lines before or after the list stay. */
export function compactPaths(lines: readonly string[]): string | undefined {
  const paths = lines.filter((line) => PATH.test(line));
  if (paths.length < Math.max(FEWEST_PATHS, lines.length * 0.8)) return undefined;
  const common = paths.length === lines.length ? commonFolder(paths) : "";
  const names = lines.map((line) => line.slice(common.length));
  const folders = names.map((name) => (PATH.test(name) ? name.slice(0, name.slice(0, -1).lastIndexOf("/") + 1) : ""));
  const rows = names.flatMap((name, at) => {
    const folder = folders[at] ?? "";
    const continues = folders[at - 1] === folder;
    if (!folder || (!continues && folders[at + 1] !== folder)) return [name];
    return [...(continues ? [] : [folder]), `  ${name.slice(folder.length)}`];
  });
  return [...(common ? [`In ${common}`] : []), ...rows].join("\n");
}
