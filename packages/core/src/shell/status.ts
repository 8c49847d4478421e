// The ways in which a script hands a failure on, where it might seem to drop it.
import type { Statement, SyntaxNode } from "unbash";

const PASSES_LAST = /^exit(?: +"?\$\{?\?\}?"?)?$/;
const FAILS = /^(?:false|exit +(?:[1-9]\d?|1\d\d|2[0-4]\d|25[0-5]))$/;

const textOf = (source: string, node: SyntaxNode): string => source.slice(node.pos, node.end).trim();

/** Whether the commands that run after a failure, as in `check || exit 1`, always end in a failure of their own. */
export function alwaysFails(source: string, node: SyntaxNode | undefined): boolean {
  if (node?.type === "Command") return FAILS.test(textOf(source, node)) || PASSES_LAST.test(textOf(source, node));
  if (node?.type === "BraceGroup" || node?.type === "Subshell") return alwaysFails(source, node.body);
  if (node?.type !== "CompoundList") return false;
  const last = node.commands.at(-1);
  if (!last || last.background || /\b(?:exit|return|break|continue|exec)\b/.test(source.slice(node.pos, last.pos))) {
    return false;
  }
  return FAILS.test(textOf(source, last.command));
}

/**
 * Which status the statements after the one at `index` exit with: its own, as in `check; exit $?` or
 * `check; code=$?; …; exit $code`, or that of its first stage, as with `${PIPESTATUS[0]}`.
 */
export function handedOn(source: string, list: readonly Statement[], index: number): "own" | "first" | undefined {
  const next = list[index + 1];
  const last = list.at(-1);
  if (!next || !last || next.background || last.background) return undefined;
  const text = textOf(source, next.command);
  if (PASSES_LAST.test(text)) return "own";
  if (/^exit +"?\$\{PIPESTATUS\[0\]\}"?$/.test(text)) return "first";
  const [, name, status] = /^(\w+)="?\$(\?|\{PIPESTATUS\[0\]\})"?$/.exec(text) ?? [];
  if (!name || !new RegExp(String.raw`^exit +"?\$\{?${name}\}?"?$`).test(textOf(source, last.command)))
    return undefined;
  const between = source.slice(next.end, last.pos);
  const interferes = new RegExp(String.raw`(?:^|[;&|{(\n]|then|else|do)\s*(?:exit|exec|return)\b|(?<![$\w{])${name}=`);
  if (interferes.test(between)) return undefined;
  return status === "?" ? "own" : "first";
}
