import { isatty } from "node:tty";
import { clip, formatBytes, plural, WaymarkError } from "@x/core";
import { idFromShell } from "@x/core/hosts";
import type { Progress, RunRequest, RunResult } from "@x/ctx-store";
import { followUpFix } from "@x/harness/internal";
import type { Call } from "../../framework/command.ts";
import { write } from "../../framework/output.ts";

export const ANSWER_OPTIONS = {
  budget: { value: "BYTES", number: true, help: "The most bytes in a digest (default 4096)" },
  interest: { value: "RE", help: "Lines that match this regular expression outrank all others" },
  check: { help: "One line on success; the cause too on failure" },
} as const;

export const RUN_OPTIONS = {
  intent: { value: "TEXT", help: "Why you are running it; `out history` searches this" },
  ...ANSWER_OPTIONS,
  exact: { help: "Stream every byte through untouched" },
  context: { value: "ID", help: "Who reads this: a rerun for the same reader shows only what changed" },
  full: { help: "Give the whole digest even for a rerun" },
  timeout: { value: "SECONDS", number: true, help: "End the whole process tree after this long, and exit 124" },
} as const;

const CLEAR_LINE = "\r\x1b[2K";

function showProgress({ seconds, lines, bytes, latest }: Progress): void {
  if (seconds < 0.5) return;
  const status = `${seconds.toFixed(0)}s · ${plural(lines, "line")}, ${formatBytes(bytes)} · ${latest.replaceAll("\t", " ")}`;
  write(2, `${CLEAR_LINE}${clip(status, (process.stderr.columns || 80) - 1)}`);
}

/** Prints an answer, with its notes on stderr so that stdout stays what the command printed. */
export function printAnswer(call: Pick<Call, "json" | "warn">, result: RunResult): void {
  const { bytes, ...data } = result;
  write(1, call.json ? `${JSON.stringify(data)}\n` : (bytes ?? result.text));
  for (const note of result.notes) call.warn(`waymark: ${note}`);
}

/** Runs a command as its wrapper: signals and input reach it, and we exit as it did. */
export async function wrap(
  call: Call<typeof RUN_OPTIONS>,
  command: string[],
  run: (request: RunRequest) => Promise<RunResult>,
): Promise<number> {
  const { exact, timeout, context, ...flags } = call.flags;
  if (exact && flags.check) throw new WaymarkError("usage", "--check and --exact cannot be used together.");
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stop.abort(name));
  const onSpawn = (pid: number): void => {
    if (process.platform === "win32") return;
    for (const name of ["SIGUSR1", "SIGUSR2", "SIGQUIT"]) process.on(name, () => process.kill(pid, name));
  };
  const live = isatty(2) && !exact;
  const collected: Buffer[] = [];
  const collect = (chunk: Buffer): boolean => collected.push(chunk) > 0;
  const result = await run({
    ...flags,
    command,
    context: context ?? call.env.WAYMARK_CONTEXT ?? idFromShell(call.env, "contextVariable"),
    timeoutSeconds: timeout,
    signal: stop.signal,
    stdin: "inherit",
    exact: exact ? (call.json ? collect : (chunk, stream) => write(stream, chunk)) : undefined,
    foreground: { inheritOutput: !call.json, onSpawn },
    onProgress: live ? showProgress : undefined,
  });
  if (live && result.form !== "streamed") write(2, CLEAR_LINE);
  printAnswer(call, exact && call.json ? { ...result, text: Buffer.concat(collected).toString() } : result);
  await followUpFix(call.libraries, result.newFix);
  return result.exitCode ?? 125;
}
