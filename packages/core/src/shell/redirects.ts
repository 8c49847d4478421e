import type { Redirection } from "unbash";
import { type Arg, exact } from "./arg.ts";
import type { Redirect } from "./call.ts";
import { toArg, type Variables } from "./words.ts";

/** What a command's redirections amount to. */
export interface Redirections {
  redirects: Redirect[];
  /** Standard output goes somewhere other than where it would have. */
  divertsOutput: boolean;
  stdin?: Arg;
}

function descriptorOf({ descriptor, operator }: Redirection): number | undefined {
  if (!descriptor) return operator.startsWith("<") ? 0 : 1;
  return descriptor.type === "FileDescriptor" ? descriptor.value : undefined;
}

/** Finds the files that redirections open, and where they send input and output. */
export function readRedirections(nodes: readonly Redirection[], variables: Variables): Redirections {
  const result: Redirections = { redirects: [], divertsOutput: false };
  for (const node of nodes) {
    const fd = descriptorOf(node);
    if (node.type === "HereDoc") {
      const computed = !node.delimiter?.quoted && /[$`\\]/.test(node.body.text);
      if (fd === 0) result.stdin = { ...exact(node.body.text), exact: !computed, computed };
      continue;
    }
    const target = node.target ? toArg(node.target, variables) : exact("");
    if (fd === 0) result.stdin = node.type === "HereString" ? target : undefined;
    if (node.type === "HereString") continue;
    const { operator } = node;
    const duplicates = operator.endsWith("&") && /^(\d+-?|-)$/.test(target.value);
    const stillShown = duplicates ? /^[12]$/.test(target.value) : /^\/dev\/std(out|err)$/.test(target.value);
    result.divertsOutput ||= fd === 1 && !stillShown;
    if (duplicates || /^[<>]\(/.test(node.target?.text ?? "")) continue;
    const keeps = operator.endsWith(">>") || operator === "<>";
    result.redirects.push({ mode: operator === "<" ? "read" : keeps ? "append" : "write", target });
  }
  return result;
}
