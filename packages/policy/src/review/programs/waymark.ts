import { parseTarget } from "@x/core";
import { findOwnCommand, type OwnCommand, type OwnEffect } from "@x/core/shell";
import { parseOptions } from "../options.ts";
import { type Arg, among, destructive, graver, type Judgement, type Rule, readOnly, writing } from "../rule.ts";
import { onlyLaunches } from "./launchers.ts";

const JUDGEMENTS: Record<OwnEffect, Judgement> = {
  reads: readOnly(),
  runs: writing("runs a command that cannot be seen from here"),
  writes: writing("changes what Waymark stores, or writes a file"),
  deletes: destructive("deletes what Waymark has kept"),
  person: { effect: "person-only", reason: "speaks for the user, so only a person may run it" },
};

function judgeDeclared({ effect, flags = {}, valued }: OwnCommand, args: Arg[]): Judgement {
  if (args.length === 1 && among(args[0]?.value, "--help -h")) return readOnly();
  const options = parseOptions(args, valued);
  // The command takes no abbreviated flag, so only one that is spelt out counts.
  const isGiven = (flag: string): boolean => options.has(flag) && args.some(({ value }) => value.startsWith(flag));
  const given = Object.entries(flags).filter(([flag]) => isGiven(flag));
  const own = given.length > 0 ? given.map(([, other]) => JUDGEMENTS[other]).reduce(graver) : JUDGEMENTS[effect];
  return Object.values(flags).includes("writes") ? options.unlessOpen(own) : own;
}

/** Help, a mistake, or a command of a newer release, which is taken to be like the others of its group. */
function judgeUndeclared(args: Arg[]): Judgement {
  const [group] = args;
  if (!group || (args.length <= 2 && among(args.at(-1)?.value, "--help -h --version -v"))) return readOnly();
  const siblings = findOwnCommand([group, { ...group, exact: false }]);
  const isPersonal = siblings.length > 0 && siblings.every(({ effect }) => effect === "person");
  return isPersonal ? JUDGEMENTS.person : JUDGEMENTS.writes;
}

/** The files whose text `nav show` or `nav outline` prints. */
function filesShown(args: Arg[]): Arg[] {
  const files = parseOptions(args).operands.map((arg) => ({
    ...arg,
    value: parseTarget(arg.value, { lenient: true }).path,
  }));
  return files.filter((arg) => /\.\w+$/.test(arg.value));
}

/** Waymark's own commands, each as it declares itself. */
export const waymark: Rule = (args, call) => {
  if (call.launch) return onlyLaunches(args, call);
  const found = findOwnCommand(args);
  const [first] = found;
  if (!first) return judgeUndeclared(args);
  const judgement = found.map((command) => judgeDeclared(command, command.rest)).reduce(graver);
  if (found.length > 1 && judgement.effect === "person-only") {
    return { ...judgement, reason: "has a computed command, which could be one that only a person may run" };
  }
  const showsFiles = found.length === 1 && (first.name === "nav show" || first.name === "nav outline");
  return showsFiles ? readOnly(filesShown(first.rest)) : judgement;
};
