// The files that a script on the command line plainly opens, as in `python -c` or `node -e`.
import { exact } from "@x/core/shell";
import { namedOutputs } from "../options.ts";
import { type Arg, changing, type Judgement } from "../rule.ts";

const LITERAL = String.raw`["'][^"'\n{}]{1,300}["']`;
const PATH = String.raw`\(\s*(?<path>${LITERAL}|\w+)\s*`;
const ASSIGNMENT = new RegExp(String.raw`\b(\w+) ?= ?(?:(?:pathlib\.)?Path\()?(${LITERAL})\)?[ \t]*(?:;|$)`, "gm");

const WRITES = [
  String.raw`\bopen${PATH},\s*(?:mode ?= ?)?["'](?:[wax]|r\w?\+)`,
  String.raw`\b(?:(?:write|append)File(?:Sync)?|File\.write|file_put_contents)${PATH}[,)]`,
  String.raw`(?<path>${LITERAL}(?=\))|\b\w+)\)?\.(?:write_text|write_bytes)\(`,
];
const REMOVALS = [
  String.raw`\b(?:(?:rm|unlink)Sync|os\.(?:remove|unlink)|rmtree)${PATH}[,)]`,
  String.raw`(?<path>${LITERAL}(?=\))|\b\w+)\)?\.unlink\(`,
];
const READS = [
  String.raw`\bopen${PATH}(?:\)|,\s*(?:["']r|encoding))`,
  String.raw`\b(?:readFile(?:Sync)?|File\.read|file_get_contents)${PATH}[,)]`,
  String.raw`(?<path>${LITERAL}(?=\))|\b\w+)\)?\.(?:read_text|read_bytes)\(`,
];

/** The paths that these calls are given, as a literal or as a variable that was last set to one. */
function pathsIn(code: string, calls: readonly string[]): Arg[] {
  const assignments = [...code.matchAll(ASSIGNMENT)];
  return calls
    .flatMap((call) => [...code.matchAll(new RegExp(call, "g"))])
    .flatMap(({ index, groups: { path = "" } = {} }) => {
      const literal = /^\w/.test(path)
        ? assignments.findLast((set) => set[1] === path && set.index < index)?.[2]
        : path;
      return literal ? exact(literal.slice(1, -1)) : [];
    });
}

/** What an interpreter's inline script reads and writes. A path that the script computes is not seen. */
export function filesOfInlineCode(args: readonly Arg[], stdin: Arg | undefined): Pick<Judgement, "opens" | "writes"> {
  const flag = args.findIndex(({ value }) => /^(?:-[cepr]|--eval|--print)$/.test(value));
  const code = (flag < 0 ? stdin : args[flag + 1])?.value;
  // A folder that a script is told to fill is usually a generator's own.
  if (!code) return { writes: namedOutputs(args).filter(({ how }) => how === "replaces") };
  const writes = [...changing(pathsIn(code, WRITES)), ...changing(pathsIn(code, REMOVALS), "removes")];
  return { writes, opens: pathsIn(code, READS).map((path) => ({ path })) };
}
