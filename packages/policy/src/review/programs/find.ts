import { exact } from "@x/core/shell";
import type { Arg, Rule, Stake } from "../rule.ts";
import { among, changing, destructive, graver, readOnly, unknown, writing } from "../rule.ts";

/** At most what `find` finds with these arguments: all below its folders, or only the names that it asks for. */
export function foundBy(args: Arg[]): Stake & { kind: "files" } {
  const firstTest = args.findIndex(({ value }) => /^[-!(]/.test(value) && !among(value, "-L -H -P"));
  const tests = firstTest < 0 ? args.length : firstTest;
  const paths = args.slice(0, tests).filter(({ value }) => !value.startsWith("-"));
  const words = args.slice(tests).map(({ value }) => value);
  const names = words.filter((_, at) => words[at - 1] === "-name");
  const branches = words
    .join(" ")
    .split(/ -or? /)
    .filter((branch) => !branch.endsWith("-prune"));
  const left = words.filter((_, at) => {
    const isLeftOut = words[at + 1] === "-prune" || (among(words[at - 2], "! -not") && branches.length === 1);
    return isLeftOut && among(words[at - 1], "-path -name");
  });
  const isNarrowed =
    branches.every((branch) => /(?:^| )-name /.test(branch)) && !/(?:!|-not)(?: \()? -name/.test(words.join(" "));
  const action = words.findIndex((word) => among(word, "-delete -exec -execdir"));
  const comesFirst = action < 0 || words.indexOf("-name") < action;
  return {
    kind: "files",
    paths: paths.length > 0 ? paths : [exact(".")],
    names: isNarrowed && comesFirst && branches.length > 0 ? names : undefined,
    except: comesFirst ? left.map((glob) => glob.replace(/^.*\/(?=[^*])|\/\**$/g, "")) : undefined,
  };
}

const FIND_VALUED = "-name -iname -path -ipath -regex -iregex -newer -type -size -mtime -mmin -maxdepth -printf -user";

export const find: Rule = (args) => {
  let own = readOnly();
  for (let at = 0; at < args.length; at++) {
    const { value, open } = args[at] as Arg;
    if (among(value, FIND_VALUED)) at++;
    else if (value === "-delete") own = graver(own, destructive("deletes what it finds", foundBy(args)));
    else if (/^-f(print|ls)/.test(value))
      own = graver(own, writing("writes its list to a file", changing(args.slice(at + 1, at + 2), "replaces")));
    else if (open) own = graver(own, unknown("has a computed argument, which could be an action"));
  }
  return own;
};
