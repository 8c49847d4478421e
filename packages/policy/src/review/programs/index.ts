import { type Call, isWaymark } from "@x/core/shell";
import { namedOutputs } from "../options.ts";
import { destructive, type Judgement, type Rule, readOnly, unknown } from "../rule.ts";
import { COPIERS } from "./copiers.ts";
import { EDITORS } from "./editors.ts";
import { git } from "./git.ts";
import { LAUNCHERS } from "./launchers.ts";
import { PATCHERS } from "./patches.ts";
import { READERS } from "./readers.ts";
import { TOOLCHAINS } from "./toolchains.ts";
import { judgeWipe, TOOLS } from "./tools.ts";
import { waymark } from "./waymark.ts";
import { WRITERS } from "./writers.ts";

const RULES = new Map<string, Rule>(
  Object.entries({
    ...READERS,
    ...WRITERS,
    ...COPIERS,
    ...PATCHERS,
    ...EDITORS,
    ...LAUNCHERS,
    ...TOOLCHAINS,
    ...TOOLS,
    git,
  }),
);
const SYSTEM_FOLDER = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\/[^/]+$/;

/** Whether there is a rule for a program. */
export const isKnown = (program: string): boolean => RULES.has(program) || isWaymark(program);

/** Judges one program and its arguments. */
export function judgeProgram(call: Call): Judgement | undefined {
  const { program, launch } = call;
  const [name, ...args] = call.words;
  if (!name) return undefined;
  if (isWaymark(name.value)) return waymark(args, call);
  const rule = RULES.get(program);
  if (!rule) {
    if (program.startsWith("mkfs.")) return destructive("erases a disk");
    const why = name.exact ? "is not a program that is known to only read" : "is computed when it runs";
    return (launch ? undefined : judgeWipe(args)) ?? { ...unknown(why), writes: launch ? [] : namedOutputs(args) };
  }
  const asksHelp = args.length === 1 && args[0]?.value === "--help" && !launch;
  const own = asksHelp ? readOnly() : rule(args, call);
  const runsScript = own.effect === "unknown" && !launch && program in TOOLCHAINS;
  const judgement = (runsScript ? judgeWipe(args) : undefined) ?? own;
  const installed = name.exact && (!/[\\/]/.test(name.value) || SYSTEM_FOLDER.test(name.value));
  // Node is often called by its full path, from wherever a version manager put it.
  const startsUs = program === "node" && name.exact && name.value.startsWith("/") && launch;
  if (installed || startsUs || judgement.effect !== "read-only") return judgement;
  return { ...judgement, ...unknown(`may not be the system's ${program}`) };
}
