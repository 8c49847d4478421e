import { type Indexed, lastName } from "../indexing/record.ts";
import type { RankInput } from "./rank.ts";

const TYPE = /^(class|struct|interface|trait|enum|object|module|service)$/;
const ENTRY_FILE = /(^|\/)(main|__main__|index|lib|app|cli|server)\.\w+$|(^|\/)(include|cmd|bin)\//;
const HELPER_FILE = /(^|\/|_)(utils?|helpers?|internal|compat|port|errors?|exceptions?|test\w*)[/._]/i;

/** How many lines each type's members take, wherever in the file they stand. */
export function membersOf(definitions: Indexed[]): Map<string, number> {
  const lines = new Map<string, number>();
  for (const [path, , , , start, end] of definitions) {
    const owner = path.slice(0, Math.max(0, path.lastIndexOf("::")));
    lines.set(owner, (lines.get(owner) ?? 0) + end - start + 1);
  }
  return lines;
}

/** A file that draws on many others, or that a program starts in, says more about it than a leaf does. */
export function roleOf(file: string, { definitions }: RankInput, reach: number): number {
  const isEntry = ENTRY_FILE.test(file) || definitions.some(([path]) => path === "main");
  return Math.sqrt(1 + reach) * (isEntry ? 1.5 : 1) * (HELPER_FILE.test(file) ? 0.4 : 1);
}

/** Types come before functions, and those with much behaviour before small ones. */
export function substanceOf([path, kind, , , start, end]: Indexed, members: Map<string, number>): number {
  const size = Math.log2(2 + Math.max(end - start, members.get(path) ?? 0) / 8);
  if (TYPE.test(kind)) return 1.5 * size;
  return lastName(path) === "main" ? 3 : size * (kind === "function" || kind === "method" ? 0.8 : 0.4);
}
