// Gets a command's whole output and its status back out of what Pi's shell tool returns.
import { closeSync, lstatSync, openSync, readSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname } from "node:path";
import type { ShellResult } from "@x/harness";
import type { ToolOutput } from "../host.ts";
import { textOf } from "../messages.ts";

const STATUS = /(?:^|\n\n)Command (?:exited with code (\d+)|(timed out) after [^\n]*|(aborted)|terminated [^\n]*)$/;
const FOOTER = /\n\n\[Showing (?:lines|last) [^\n]*? (?:Full output: ([^\n]+)|Could not save [^\n]*)\]$/;
const ONLY_THE_END = "Pi kept only the end of the output";

function* chunksOf(path: string, from = 0): Iterable<Buffer> {
  const file = openSync(path, "r");
  try {
    for (let at = from; ; ) {
      const chunk = Buffer.allocUnsafe(1 << 18);
      const length = readSync(file, chunk, 0, chunk.length, at);
      if (length === 0) return;
      at += length;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

/** A command can print a footer like Pi's. The real file is Pi's kind, was written by this call, and ends as shown. */
function isSpillFile(path: string, tail: string, startedAt: number): boolean {
  if (dirname(path) !== tmpdir() || !/^pi-[a-z]+-[0-9a-f]{16}\.log$/.test(basename(path))) return false;
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.mtimeMs < startedAt - 2000) return false;
  const end = Buffer.concat([...chunksOf(path, Math.max(0, stats.size - 4096))]).toString();
  const shown = tail.trimEnd().slice(-256);
  return shown !== "" && end.trimEnd().endsWith(shown);
}

/** `undefined` if the command never ran, so that Pi's own error stands. */
export function readShellResult(result: ToolOutput, startedAt: number): ShellResult | undefined {
  const shown = textOf(result);
  const seconds = (Date.now() - startedAt) / 1000;
  const data = result.structuredContent as { output?: unknown; exit_code?: number; truncated?: boolean } | undefined;
  if (typeof data?.output === "string") {
    const file = (result.details as { fullOutputPath?: string } | undefined)?.fullOutputPath;
    const common = { shown, seconds, exitCode: data.exit_code };
    if (file && lstatSync(file, { throwIfNoEntry: false }))
      return { ...common, output: chunksOf(file), hostFile: file };
    return { ...common, output: data.output, partial: data.truncated ? "Pi kept only both ends of it" : undefined };
  }
  // Only text is left: the command was stopped, or another extension has rewritten the result.
  const status = result.isError ? STATUS.exec(shown) : undefined;
  if (status === null) return undefined;
  const [, code, timedOut, aborted] = status ?? [];
  const ended = timedOut ? "timed-out" : aborted ? "cancelled" : undefined;
  const common = { shown, seconds, ended, exitCode: status ? (code ? Number(code) : null) : 0 } as const;
  const body = shown.slice(0, status?.index);
  const footer = FOOTER.exec(body);
  if (!footer) return { ...common, output: body };
  return ended && footer[1] && isSpillFile(footer[1], body.slice(0, footer.index), startedAt)
    ? { ...common, output: chunksOf(footer[1]), hostFile: footer[1] }
    : { ...common, output: body, partial: ONLY_THE_END };
}
