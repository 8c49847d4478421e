import { forEachChild, parse, type Statement, type SyntaxNode } from "unbash";
import { type Purpose, scriptOf } from "./purpose.ts";
import { type Role, roleOf } from "./roles.ts";

const wordsOf = (node: SyntaxNode): string[] =>
  node.type === "Command"
    ? [node.name?.value ?? "", ...node.args.map((arg) => (arg.type === "Word" ? arg.value : arg.text))]
    : [];

/** Follows a script's structure to see whose output is shown and whose exit status survives. */
export function purposeOfScript(script: string, shellOptions: string, declaredCheck: boolean): Purpose {
  const shown = new Set<Role>();
  const purpose: Purpose = { reading: false, check: declaredCheck };
  const mode = { pipefail: false, errexit: false };

  function setOptions(options: string): void {
    if (/pipefail/.test(options)) mode.pipefail = !/\+\w*o pipefail/.test(options);
    if (/(?:^| )-[a-z]*e|errexit/.test(options)) mode.errexit = true;
    if (/(?:^| )\+[a-z]*e/.test(options)) mode.errexit = false;
  }

  function visitList(statements: readonly Statement[], hiddenBy: string | undefined, visible: boolean): void {
    for (const [index, statement] of statements.entries()) {
      const next = statements[index + 1];
      const after = next ? script.slice(next.pos) : "";
      // `check; exit $?` and `check; code=$?; …; exit $code` hand the status on.
      const handedOn = /^exit(?: "?\$\?"?)?\s*$|^(\w+)=\$\?[\s\S]*\bexit "?\$\{?\1\b/.test(after);
      const stops = mode.errexit && statement.command.type !== "AndOr";
      const later = next && !stops && !handedOn ? "a later command" : undefined;
      visit(statement.command, hiddenBy ?? (statement.background ? "&" : later), visible);
    }
  }

  function visit(node: SyntaxNode, hiddenBy: string | undefined, visible: boolean): void {
    if (node.type === "Command") {
      const words = wordsOf(node);
      if (words[0] === "set") setOptions(words.join(" "));
      const inner = scriptOf(words);
      const nested = inner && purposeOfScript(inner.script, inner.options, declaredCheck);
      const role = nested ? (nested.reading ? "read" : nested.check ? "check" : "other") : roleOf(words);
      if (visible) shown.add(role);
      purpose.hidden ??= nested?.hidden;
      if (role === "check" || (declaredCheck && role === "other" && words[0] !== "exit")) {
        purpose.check = true;
        if (hiddenBy) purpose.hidden ??= `${hiddenBy} hides the status of \`${words.join(" ").slice(0, 40)}\``;
      }
    } else if (node.type === "Pipeline") {
      const negated = node.prefixes.some((prefix) => prefix.type === "Negation") ? "!" : undefined;
      for (const [index, stage] of node.commands.entries()) {
        const last = index === node.commands.length - 1;
        visit(stage, hiddenBy ?? negated ?? (last || mode.pipefail ? undefined : "a pipe"), visible && last);
      }
    } else if (node.type === "AndOr") {
      for (const [index, part] of node.commands.entries()) {
        const fallback = node.operators.indexOf("||", index);
        const rescue = node.commands[fallback + 1];
        const stillFails = rescue && /\b(?:exit(?! 0)|false)\b/.test(script.slice(rescue.pos, rescue.end));
        visit(part, hiddenBy ?? (fallback >= 0 && !stillFails ? "||" : undefined), visible);
      }
    } else if (node.type === "CompoundList") visitList(node.commands, hiddenBy, visible);
    else if (node.type !== "Function") {
      const transparent = node.type === "Subshell" || node.type === "BraceGroup" || node.type === "Redirected";
      const by = transparent || (mode.errexit && node.type !== "If") ? undefined : "a loop or condition";
      forEachChild(node, (child) => void visit(child, hiddenBy ?? by, visible));
    }
  }

  try {
    setOptions(shellOptions);
    visitList(parse(script).commands, undefined, true);
  } catch {
    // The shell reports what does not parse; to us it is an ordinary command.
    return purpose;
  }
  shown.delete("neutral");
  return { ...purpose, reading: !declaredCheck && shown.size === 1 && shown.has("read") };
}
