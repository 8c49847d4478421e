import type { Line } from "../line.ts";

const RUNTIME =
  /\(node:[\w/]+:\d|at node:|\/rustc\/|^\s*\d+: (?:core|std|__rustc)::|\/src\/(?:testing|runtime)\/\w+\.go:\d+ \+|^testing\./;
const FRAME = /^\s+at /;
const INSTALLED = /node_modules[\\/]/;
// Older versions of Node name their own modules with no folder, or below `internal/`.
const OWN = /[( ](?!internal\/)[^ (]*[\\/][^ ]*:\d/;

/**
 * The stack frames that a reader can do without: those of a language's runtime, and those of installed packages in a
 * trace that also reaches the reader's own code. A trace that never does has nothing better to offer.
 */
export function foreignFrames(lines: readonly Line[]): number[] {
  const found: number[] = [];
  let trace = { installed: [] as number[], own: false };
  for (let at = 0; at <= lines.length; at++) {
    const text = lines[at]?.text ?? "";
    const runtime = RUNTIME.test(text);
    if (runtime) found.push(at);
    if (!FRAME.test(text)) {
      if (trace.own) for (const frame of trace.installed) found.push(frame);
      if (trace.own || trace.installed.length > 0) trace = { installed: [], own: false };
    } else if (INSTALLED.test(text)) trace.installed.push(at);
    else if (!runtime) trace.own ||= OWN.test(text.slice(0, 300));
  }
  return found;
}
