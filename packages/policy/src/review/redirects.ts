import type { Redirection } from "unbash";
import { NO_FILE } from "./programs/writers.ts";
import { type Arg, destructive, exact, graver, type Judgement, readOnly, unknown, writing } from "./rule.ts";
import { toArg } from "./words.ts";

/** What a command's redirections amount to. */
export interface Redirects {
  judgement: Judgement;
  /** Standard output goes somewhere other than where it would have. */
  divertsOutput: boolean;
  reads: Arg[];
  stdin?: Arg;
}

export function judgeRedirects(redirects: readonly Redirection[], paths: ReadonlySet<string>): Redirects {
  const result: Redirects = { judgement: readOnly(), divertsOutput: false, reads: [] };
  const note = (judgement: Judgement): void => {
    result.judgement = graver(result.judgement, judgement);
  };
  for (const redirect of redirects) {
    const { descriptor, operator } = redirect;
    const fd = descriptor
      ? descriptor.type === "FileDescriptor"
        ? descriptor.value
        : -1
      : operator[0] === "<"
        ? 0
        : 1;
    if (redirect.type === "HereDoc") {
      const computed = !redirect.delimiter?.quoted && /[$`\\]/.test(redirect.body.text);
      if (fd === 0) result.stdin = { ...exact(redirect.body.text), exact: !computed, computed };
      continue;
    }
    const target = redirect.target ? toArg(redirect.target, paths) : exact("");
    if (fd === 0) result.stdin = redirect.type === "HereString" ? target : undefined;
    if (redirect.type === "HereString") continue;
    const duplicates = operator.endsWith("&") && /^(\d+-?|-)$/.test(target.value);
    const stillShown = duplicates ? /^[12]$/.test(target.value) : /^\/dev\/std(out|err)$/.test(target.value);
    result.divertsOutput ||= fd === 1 && !stillShown;
    if (duplicates || NO_FILE.test(target.value) || /^[<>]\(/.test(redirect.target?.text ?? "")) continue;
    if (/^\/dev\/(tcp|udp)\//.test(target.value)) note(unknown("opens a network connection"));
    else if (operator === "<") result.reads.push(target);
    else if (/^\/dev\/(sd|nvme|disk|vd)/.test(target.value)) note(destructive("overwrites a disk"));
    else note(writing(`writes to ${target.value}`));
  }
  return result;
}
