import { posix } from "node:path";
import { clip, oneLine, shellQuote } from "@x/core";
import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";
import { judgeCall } from "./programs/index.ts";
import { judgeRedirects } from "./redirects.ts";
import { type Arg, among, exact, graver, type Judgement, programName, readOnly, unknown } from "./rule.ts";
import type { ReviewedCommand } from "./types.ts";
import { judgeVariable } from "./variables.ts";
import { toArg } from "./words.ts";

/** What a walk has found so far. */
export interface Findings {
  commands: ReviewedCommand[];
  errors: string[];
  /** Variables that are known to hold no option. */
  paths: Set<string>;
}

/** Where in a command line a command stands. */
export interface Place extends Pick<ReviewedCommand, "via" | "inside" | "output"> {
  /** The folder after any `cd`, shared by the commands of one shell; `undefined` once it cannot be known. */
  shell: { folder: string | undefined };
}

const MAX_DEPTH = 16;
const subshell = (place: Place, output = place.output): Place => ({ ...place, output, shell: { ...place.shell } });

function pathFrom(folder: string | undefined, arg: Arg | undefined): string | undefined {
  if (!arg?.exact || arg.value === "" || arg.value === "-") return undefined;
  if (posix.isAbsolute(arg.value)) return arg.value;
  return folder === undefined ? undefined : posix.join(folder, arg.value);
}

function record(found: Findings, place: Place, words: Arg[], judgement: Judgement, text?: string): void {
  const inexact = words.findIndex((word) => !word.exact);
  const prefix = (inexact < 0 ? words : words.slice(0, inexact)).map((word) => word.value);
  const reads = (judgement.reads ?? []).flatMap((arg) => pathFrom(place.shell.folder, arg) ?? []);
  found.commands.push({
    text: text ?? words.map((word) => (word.exact ? shellQuote(word.value) : word.value)).join(" "),
    program: words[0] && !/[$`]/.test(programName(words[0].value)) ? programName(words[0].value) : "",
    ...(inexact < 0 && words.length > 0 && { argv: prefix }),
    prefix,
    effect: judgement.effect,
    reason: judgement.reason,
    via: place.via,
    ...(judgement.wrapper && { wrapper: judgement.wrapper }),
    ...(place.inside && { inside: place.inside }),
    output: place.output,
    reads: [...new Set(reads)].filter((path) => !path.startsWith("/dev/")),
  });
}

/** Records a program's call and all that it starts. `around` is what its redirections and variables add. */
export function walkCall(found: Findings, place: Place, words: Arg[], around = readOnly(), stdin?: Arg): void {
  const [name, ...args] = words;
  if (!name) return;
  if (place.via.length > MAX_DEPTH) {
    found.errors.push("commands are nested too deeply");
    return;
  }
  const own = judgeCall(name, args, stdin);
  const { effect, reason } = graver(own, around);
  record(found, place, words, { ...own, effect, reason, reads: [...(own.reads ?? []), ...(around.reads ?? [])] });
  if (among(name.value, "cd pushd popd")) place.shell.folder = pathFrom(place.shell.folder, args.at(-1));
  if (among(name.value, "read export declare local typeset")) {
    for (const arg of args) found.paths.delete(arg.value.replace(/=.*/s, ""));
  }
  const inner: Place = {
    via: [...place.via, own.wrapper ? `waymark ${own.wrapper}` : programName(name.value)],
    inside: own.wrapper ?? place.inside,
    output: place.output,
    shell: { folder: own.movesTo ? pathFrom(place.shell.folder, own.movesTo) : place.shell.folder },
  };
  for (const argv of own.runs ?? [])
    walkCall(found, inner, argv, undefined, name.value === "xargs" ? undefined : stdin);
  if (own.script) walkScript(found, inner, own.script.value);
}

function walkCommand(found: Findings, place: Place, node: Command): void {
  const redirects = judgeRedirects(node.redirects, found.paths);
  const words = [...(node.name ? [node.name] : []), ...node.args].map((word) =>
    word.type === "Word" ? toArg(word, found.paths) : { ...exact(word.text), exact: /^[\w=./:-]*$/.test(word.text) },
  );
  let around = redirects.judgement;
  for (const item of [...node.prefix, ...node.args]) {
    if (item.type !== "Assignment") continue;
    const value = item.value.type === "Word" ? toArg(item.value, found.paths) : undefined;
    // Bash evaluates a variable's text when it is used in arithmetic or as a prompt.
    if (value?.exact && /\$\(|`/.test(value.value)) around = graver(around, unknown("stores shell text in a variable"));
    if (node.prefix.includes(item)) around = graver(around, judgeVariable(item.text, words.length > 0));
    if (!value?.exact || /(^|\s)-/.test(value.value)) found.paths.delete(item.name);
  }
  const here = redirects.divertsOutput ? { ...place, output: "redirected" as const } : place;
  around = { ...around, reads: redirects.reads };
  if (words.length > 0) walkCall(found, here, words, around, redirects.stdin);
  else if (around.effect !== "read-only" || redirects.reads.length > 0) {
    record(
      found,
      here,
      [],
      around,
      node.prefix.map((item) => (item.type === "Assignment" ? item.text : item.operator)).join(" "),
    );
  }
  if (words.length === 1 && words[0]?.value === "exec" && redirects.divertsOutput) place.output = "redirected";
}

function walk(found: Findings, place: Place, node: SyntaxNode): void {
  let inner = place;
  switch (node.type) {
    case "Script":
      for (const error of node.errors ?? []) found.errors.push(clip(oneLine(error.message), 200));
      break;
    case "Command":
      // Substitutions in its words run first.
      forEachChild(node, (child) => walk(found, place, child));
      walkCommand(found, place, node);
      return;
    case "Pipeline":
      for (const [index, command] of node.commands.entries()) {
        walk(found, index < node.commands.length - 1 ? subshell(place, "piped") : place, command);
      }
      return;
    case "Redirected": {
      const { judgement, reads, divertsOutput } = judgeRedirects(node.redirects, found.paths);
      if (divertsOutput) inner = { ...place, output: "redirected" };
      if (judgement.effect !== "read-only" || reads.length > 0)
        record(found, inner, [], { ...judgement, reads }, "{ … }");
      break;
    }
    case "For": {
      const values = node.wordlist?.map((word) => toArg(word, found.paths));
      const steers = judgeVariable(node.name.value, false);
      if (steers.effect !== "read-only") record(found, place, [], steers, `for ${node.name.value}`);
      if (values?.every((arg) => !arg.open && !/(^|\s)-/.test(arg.value))) found.paths.add(node.name.value);
      else found.paths.delete(node.name.value);
      break;
    }
    case "CommandExpansion":
    case "ArithmeticCommandExpansion":
    case "ProcessSubstitution":
      if (!node.script) found.errors.push("a substitution could not be read");
      inner = subshell(place, "substituted");
      break;
    case "Subshell":
    case "Function":
      inner = subshell(place);
      break;
  }
  forEachChild(node, (child) => walk(found, inner, child));
}

/** Records every command in shell source. */
export function walkScript(found: Findings, place: Place, source: string): void {
  walk(found, place, parse(source));
}
