import { isatty } from "node:tty";
import { idFromShell } from "@x/core/hosts";
import { clip, formatBytes, plural, WaymarkError } from "@x/core/internal";
import type { Progress, RunRequest, RunResult } from "@x/ctx-store";
import { followUpFix } from "@x/harness/libraries";
import type { Call } from "../../framework/command.ts";
import { write } from "../../framework/output.ts";
import { isUnderNohup, relaySignals } from "./signals.ts";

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

const FIRST_PROGRESS_SECONDS = 2;

/**
 * Shows progress as whole lines, ever more rarely, and only while output is arriving. The command may be using the
 * terminal too, for a password say, so nothing on it is ever erased.
 */
function progressPrinter(): (progress: Progress) => void {
  let due = FIRST_PROGRESS_SECONDS;
  let lastBytes = 0;
  return ({ seconds, lines, bytes, latest }) => {
    const isBusy = bytes > lastBytes;
    lastBytes = bytes;
    if (!isBusy || seconds < due) return;
    due = seconds + Math.min(30, seconds);
    const status = `${seconds.toFixed(0)}s · ${plural(lines, "line")}, ${formatBytes(bytes)} · ${latest.replaceAll("\t", " ")}`;
    write(2, `${clip(status, (process.stderr.columns || 80) - 1)}\n`);
  };
}

function cannotWrite(error: unknown): WaymarkError {
  return new WaymarkError("storage", `The command's output could not be passed on: ${(error as Error).message}.`, {
    hint: "Check where it is redirected to. `waymark out raw last` has what was printed.",
  });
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
  const signals = relaySignals();
  const collected: Buffer[] = [];
  let writeFault: unknown;
  function passOn(chunk: Buffer, stream: 1 | 2): boolean {
    try {
      return call.json ? collected.push(chunk) > 0 : write(stream, chunk);
    } catch (error) {
      writeFault ??= error;
      return false;
    }
  }
  const result = await run({
    ...flags,
    command,
    instead: isUnderNohup(call.env) ? ["nohup", ...command] : undefined,
    context: context ?? call.env.WAYMARK_CONTEXT ?? idFromShell(call.env, "contextVariable"),
    timeoutSeconds: timeout,
    signal: signals.abort,
    stdin: "inherit",
    exact: exact ? passOn : undefined,
    foreground: { inheritOutput: !call.json, onSpawn: signals.onSpawn, alreadySent: signals.alreadySent },
    onProgress: isatty(2) && !exact ? progressPrinter() : undefined,
  }).finally(signals.close);
  try {
    printAnswer(call, exact && call.json ? { ...result, text: Buffer.concat(collected).toString() } : result);
  } catch (error) {
    writeFault ??= error;
  }
  if (writeFault) throw cannotWrite(writeFault);
  await followUpFix(call.libraries, result.newFix);
  signals.endAs(result.exitCode);
  return result.exitCode ?? 125;
}
