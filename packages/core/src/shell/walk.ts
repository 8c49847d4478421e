import { type AndOr, type Command, forEachChild, type Pipeline, parse, type Statement, type SyntaxNode } from "unbash";
import { clip } from "../text/bounded.ts";
import { oneLine, shellQuote } from "../text/escape.ts";
import { type Arg, among, exact, programName } from "./arg.ts";
import type { Assignment, Call, ParsedCommand } from "./call.ts";
import { guessLaunch, launchOf } from "./launchers.ts";
import { hiderAt, type Place, pathFrom, perhaps, setOptions, subshell, tested } from "./place.ts";
import { readRedirections } from "./redirects.ts";
import { alwaysFails, handedOn } from "./status.ts";
import { bind, setFolder, toArg, type Variables } from "./words.ts";

/** What a walk has found so far. */
export interface Walk extends ParsedCommand {
  /** The text that the nodes' positions refer to. */
  source: string;
  variables: Variables;
  isKnown(program: string): boolean;
}

const MAX_DEPTH = 16;

function record(walk: Walk, place: Place, words: Arg[], details: Partial<Call>): Call {
  const { via, parent, inside, elsewhere, output, shell } = place;
  const name = programName(words[0]?.value ?? "");
  const call: Call = {
    words,
    program: /[$`]/.test(name) ? "" : name,
    text: words.map((word) => (word.exact ? shellQuote(word.value) : word.value)).join(" "),
    assignments: [],
    redirects: [],
    ...{ via, parent, inside, elsewhere, output },
    folder: shell.folder,
    hiddenBy: name === "exit" ? shell.hiddenBy : hiderAt(place),
    ...details,
  };
  walk.calls.push(call);
  return call;
}

/** Follows what the shell's own commands change for those after them. */
function followBuiltin(walk: Walk, { shell }: Place, { program, words }: Call): void {
  const args = words.slice(1);
  const values = args.map((arg) => arg.value);
  if (among(program, "cd pushd popd")) shell.folder = pathFrom(shell.folder, args.at(-1));
  if (program === "set") setOptions(shell, values);
  if (among(program, "read export declare local typeset readonly unset mapfile readarray getopts")) {
    for (const value of values) walk.variables.delete(value.replace(/=.*/s, ""));
  }
}

/** Records a program's call and all that it starts. */
export function walkCall(walk: Walk, place: Place, words: Arg[], details: Partial<Call> = {}): void {
  if (words.length === 0) return;
  if (place.via.length > MAX_DEPTH) {
    walk.errors.push("commands are nested too deeply");
    return;
  }
  const call = record(walk, place, words, details);
  followBuiltin(walk, place, call);
  const launch = launchOf(words, call.stdin) ?? (walk.isKnown(call.program) ? undefined : guessLaunch(words));
  if (!launch) return;
  call.launch = launch;
  const hiddenBy = call.hiddenBy ?? (launch.hidesStatus ? call.program : undefined);
  const folder = launch.movesTo ? pathFrom(call.folder, launch.movesTo) : call.folder;
  const inner: Place = {
    via: [...place.via, launch.wrapper ? `waymark ${launch.wrapper}` : programName(words[0]?.value ?? "")],
    parent: call,
    inside: launch.wrapper ?? place.inside,
    elsewhere: launch.elsewhere ?? place.elsewhere,
    output: place.output,
    hiddenBy,
    shell: { folder: launch.elsewhere ? undefined : folder, errexit: false, pipefail: false, hiddenBy },
  };
  setOptions(inner.shell, launch.shellOptions ?? []);
  const stdin = call.program === "xargs" ? undefined : call.stdin;
  for (const command of launch.commands) walkCall(walk, inner, command, { stdin });
  if (launch.script) walkScript(walk, inner, launch.script.value);
}

/** A variable that is named only where it is set has one value wherever it is used, in a loop or after a branch. */
function isSetOnce({ source }: Walk, name: string): boolean {
  return source.length < 20_000 && source.match(new RegExp(String.raw`(?<![\w$/.-]|\$\{)${name}\b`, "g"))?.length === 1;
}

function walkCommand(walk: Walk, place: Place, node: Command): void {
  // Substitutions run first. A command that only assigns has the status of its substitution.
  const passesStatus = !node.name && walk.source.slice(node.pos, node.end).split(/\$\(|<\(|`[^`]*`/).length === 2;
  const around = subshell(place, passesStatus ? undefined : "a substitution");
  forEachChild(node, (child) => visit(walk, around, child));

  setFolder(walk.variables, place.shell.folder);
  const { divertsOutput, ...redirections } = readRedirections(node.redirects, walk.variables);
  const words = [...(node.name ? [node.name] : []), ...node.args].map((word) =>
    word.type === "Word" ? toArg(word, walk.variables) : { ...exact(word.text), exact: /^[\w=./:-]*$/.test(word.text) },
  );
  const assignments: Assignment[] = [];
  for (const item of [...node.prefix, ...node.args]) {
    if (item.type !== "Assignment") continue;
    const value = item.value.type === "Word" ? toArg(item.value, walk.variables) : undefined;
    assignments.push({ text: item.text, value });
    const isPlain = value && !node.name && !item.append && !item.index && isSetOnce(walk, item.name);
    bind(walk.variables, item.name, isPlain ? [value] : undefined);
  }
  const here: Place = divertsOutput ? { ...place, output: "redirected" } : place;
  const details = { ...redirections, assignments };
  if (words.length > 0) walkCall(walk, here, words, details);
  else {
    const text = node.prefix.map((item) => (item.type === "Assignment" ? item.text : item.operator)).join(" ");
    record(walk, here, [], { ...details, text });
  }
  if (words.length === 1 && words[0]?.value === "exec" && divertsOutput) place.output = "redirected";
}

function walkPipeline(walk: Walk, place: Place, node: Pipeline, firstIsKept = false): void {
  const isNegated = node.prefixes.some((prefix) => prefix.type === "Negation");
  const whole = isNegated ? tested(place, "!") : place;
  for (const [index, stage] of node.commands.entries()) {
    const isLast = index === node.commands.length - 1;
    let here =
      node.commands.length === 1 ? whole : subshell(whole, isLast || whole.shell.pipefail ? undefined : "a pipe");
    if (firstIsKept && index === 0 && !isNegated) here = subshell({ ...whole, hiddenBy: undefined });
    visit(walk, isLast ? here : { ...here, output: "piped" }, stage);
  }
}

function walkAndOr(walk: Walk, place: Place, node: AndOr): void {
  const walkPart = (index: number): void => {
    const part = node.commands[index] as SyntaxNode;
    const fallback = node.operators.indexOf("||", index);
    if (index === node.commands.length - 1) visit(walk, place, part);
    else if (fallback < 0) visit(walk, tested(place, place.hiddenBy), part);
    else visit(walk, tested(place, alwaysFails(walk.source, node.commands[fallback + 1]) ? undefined : "||"), part);
  };
  walkPart(0);
  perhaps(place, () => {
    for (let index = 1; index < node.commands.length; index++) {
      if (node.operators.includes("||")) perhaps(place, () => walkPart(index));
      else walkPart(index);
    }
  });
}

function walkList(walk: Walk, place: Place, list: readonly Statement[]): void {
  const here = { ...place };
  for (const [index, { command, background }] of list.entries()) {
    const kept = handedOn(walk.source, list, index);
    const isPipeline = command.type === "Pipeline";
    const later = index < list.length - 1 ? "a later command" : undefined;
    // The `exit` that hands a status on is a call too, and says whether anything hides it in turn.
    here.hiddenBy = kept === "own" ? undefined : (place.hiddenBy ?? later);
    if (background) visit(walk, subshell(tested(here, "&")), command);
    else if (isPipeline) walkPipeline(walk, here, command, kept === "first");
    else visit(walk, here, command);
  }
}

function visit(walk: Walk, place: Place, node: SyntaxNode): void {
  const children = (inner: Place): void => void forEachChild(node, (child) => visit(walk, inner, child));
  const loop = { ...place, hiddenBy: place.hiddenBy ?? "a loop" };
  setFolder(walk.variables, place.shell.folder);
  switch (node.type) {
    case "Script":
      for (const error of node.errors ?? []) walk.errors.push(clip(oneLine(error.message), 200));
      walkList(node.source === undefined ? walk : { ...walk, source: node.source }, place, node.commands);
      break;
    case "CompoundList":
      walkList(walk, place, node.commands);
      break;
    case "Command":
      walkCommand(walk, place, node);
      break;
    case "Pipeline":
      walkPipeline(walk, place, node);
      break;
    case "AndOr":
      walkAndOr(walk, place, node);
      break;
    case "Redirected": {
      const { redirects, divertsOutput } = readRedirections(node.redirects, walk.variables);
      const inner: Place = divertsOutput ? { ...place, output: "redirected" } : place;
      record(walk, inner, [], { redirects, text: "{ … }" });
      visit(walk, inner, node.command);
      for (const redirect of node.redirects) visit(walk, subshell(place, "a substitution"), redirect);
      break;
    }
    case "If":
    case "Elif": {
      const failsOtherwise = node.type === "If" && node.elif.length === 0 && alwaysFails(walk.source, node.else);
      const condition = tested(place, failsOtherwise ? undefined : "a condition");
      forEachChild(node, (child) =>
        perhaps(place, () => visit(walk, child === node.clause ? condition : place, child)),
      );
      break;
    }
    case "While":
      perhaps(place, () => visit(walk, tested(place, "a condition"), node.clause));
      perhaps(place, () => visit(walk, loop, node.body));
      break;
    case "For":
    case "Select": {
      const name = node.name.value;
      record(walk, place, [], { assignments: [{ text: name }], text: `for ${name}` });
      for (const word of node.wordlist ?? []) visit(walk, subshell(place, "a substitution"), word);
      const values = node.wordlist?.map((word) => toArg(word, walk.variables));
      bind(walk.variables, name, values);
      perhaps(place, () => visit(walk, loop, node.body));
      break;
    }
    case "ArithmeticFor":
      perhaps(place, () => children(loop));
      break;
    case "Case":
      visit(walk, subshell(place, "a substitution"), node.word);
      for (const item of node.items) {
        const fallsThrough = item.terminator === ";&" || item.terminator === ";;&";
        const inner = fallsThrough ? { ...place, hiddenBy: place.hiddenBy ?? "a later command" } : place;
        perhaps(place, () => visit(walk, inner, item));
      }
      break;
    case "TestCommand":
    case "ArithmeticCommand":
      children(subshell(place, "a substitution"));
      record(walk, place, [], { isTest: true, text: walk.source.slice(node.pos, node.end) });
      break;
    case "CommandExpansion":
    case "ArithmeticCommandExpansion":
    case "ProcessSubstitution":
      if (!node.script) walk.errors.push("a substitution could not be read");
      children({ ...subshell(place), output: "substituted", ignoresErrexit: true });
      break;
    case "Subshell":
      children(subshell(place));
      break;
    case "Function":
      // Each call of it is judged where it stands, and may stand where `set -e` does not apply.
      children(subshell(tested(place, undefined)));
      break;
    case "Coproc":
      children(subshell(tested(place, "&")));
      break;
    default:
      children(place);
  }
}

/** Records every command in shell source. */
export function walkScript(walk: Walk, place: Place, source: string): void {
  visit({ ...walk, source }, place, parse(source));
}
