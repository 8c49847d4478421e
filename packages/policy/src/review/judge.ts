import { type Assignment, type Call, pathFrom } from "@x/core/shell";
import type { JudgedCall } from "./line.ts";
import { judgeProgram } from "./programs/index.ts";
import { judgeRedirect } from "./redirects.ts";
import { graver, type Judgement, unknown, writesOf } from "./rule.ts";
import type { ReviewedCommand } from "./types.ts";
import { judgeVariable } from "./variables.ts";

function judgeAssignment({ text, value }: Assignment, { words }: Call): Judgement[] {
  // Bash evaluates a variable's text when it is used in arithmetic or as a prompt.
  if (value?.exact && /\$\(|`/.test(value.value)) return [unknown("stores shell text in a variable")];
  // An argument of `export` or `local` is judged with that command.
  return words.some((word) => word.value === text) ? [] : [judgeVariable(text, words.length > 0)];
}

/** What a call's program, redirections and variables each amount to. */
export function judgementsOf(call: Call): Judgement[] {
  const own = judgeProgram(call);
  const assignments = call.assignments.flatMap((assignment) => judgeAssignment(assignment, call));
  return [...(own ? [own] : []), ...call.redirects.map(judgeRedirect), ...assignments];
}

/** A call with its gravest effect; nothing for an assignment or a redirection that is of no account. */
export function reviewCall({ call, judgements }: JudgedCall): ReviewedCommand[] {
  const { words, text, program, via, launch, inside, output, folder } = call;
  if (judgements.length === 0) return [];
  const { effect, reason } = judgements.reduce(graver);
  const named = call.elsewhere ? [] : judgements.flatMap(({ reads = [] }) => reads);
  const reads = named.flatMap((arg) => pathFrom(folder, arg) ?? []).filter((path) => !path.startsWith("/dev/"));
  const written = call.elsewhere ? [] : judgements.flatMap(writesOf);
  const writes = written.flatMap(({ path, folders = [] }) => pathFrom(folders.reduce(pathFrom, folder), path) ?? []);
  if (words.length === 0 && effect === "read-only" && named.length === 0) return [];
  const inexact = words.findIndex((word) => !word.exact);
  const prefix = (inexact < 0 ? words : words.slice(0, inexact)).map((word) => word.value);
  return [
    {
      text,
      program,
      ...(inexact < 0 && words.length > 0 && { argv: prefix }),
      prefix,
      effect,
      reason,
      via,
      ...(launch?.wrapper && { wrapper: launch.wrapper }),
      ...(inside && { inside }),
      output,
      reads: [...new Set(reads)],
      writes: [...new Set(writes)],
    },
  ];
}
