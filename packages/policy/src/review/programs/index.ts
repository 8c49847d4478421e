import { type Arg, destructive, type Judgement, programName, type Rule, unknown } from "../rule.ts";
import { EDITORS } from "./editors.ts";
import { git } from "./git.ts";
import { LAUNCHERS } from "./launchers.ts";
import { READERS } from "./readers.ts";
import { TOOLCHAINS } from "./toolchains.ts";
import { isWaymark, waymark } from "./waymark.ts";
import { WRITERS } from "./writers.ts";

const RULES = new Map<string, Rule>(
  Object.entries({ ...READERS, ...WRITERS, ...EDITORS, ...LAUNCHERS, ...TOOLCHAINS, git }),
);
const SYSTEM_FOLDER = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\/[^/]+$/;

/** Judges one program and its arguments. */
export function judgeCall(name: Arg, args: Arg[], stdin: Arg | undefined): Judgement {
  if (isWaymark(name.value)) return waymark(args, stdin);
  const program = programName(name.value);
  const rule = /[$`]/.test(program) ? undefined : RULES.get(program);
  if (!rule) {
    if (program.startsWith("mkfs.")) return destructive("erases a disk");
    // A launcher that we do not know must not hide one of our own commands.
    const ours = args.findIndex((arg, at) => isWaymark(arg.value) && /^[a-z]+$/.test(args[at + 1]?.value ?? ""));
    const own = unknown(name.exact ? "is not a program that is known to only read" : "is computed when it runs");
    return ours < 0 ? own : { ...own, runs: [args.slice(ours)] };
  }
  const judgement = rule(args, stdin);
  const installed = name.exact && (!/[\\/]/.test(name.value) || SYSTEM_FOLDER.test(name.value));
  // Node is often called by its full path, from wherever a version manager put it.
  const startsUs = program === "node" && name.exact && name.value.startsWith("/") && judgement.runs;
  if (installed || startsUs || judgement.effect !== "read-only") return judgement;
  return { ...judgement, ...unknown(`may not be the system's ${program}`) };
}
