import { constants } from "node:os";
import { clip, describeError, maskSecrets, WaymarkError } from "@x/core";
import { findHost, sandboxOf } from "@x/core/hosts";
import { CAPTURE_FILE } from "@x/core/internal";
import type { Remark } from "../answer/remarks.ts";
import { socketOutputModule } from "../assets.ts";
import type { Capture } from "../capture.ts";
import { cleanText } from "../digest/clean.ts";
import type { OpenStore } from "../open-store.ts";
import { ID_LENGTH } from "../store/record.ts";
import { begin } from "./beginning.ts";
import type { Exit, Job } from "./executor.ts";
import { finish } from "./finish.ts";
import { runLocally } from "./local.ts";
import { checkAnswerOptions, startRecording } from "./recording.ts";
import type { IngestRequest, RunRequest, RunResult } from "./request.ts";
import { argvOf, doubtAboutShell } from "./shell.ts";

const TICK_MS = 250;
const MAX_TIMER_MS = 2 ** 31 - 1;
const signalNumber = (name: unknown): number | undefined => constants.signals[name as NodeJS.Signals];

function envOf(store: OpenStore, request: RunRequest, leftAlone: boolean): Job["env"] {
  const env = request.env ? { ...store.jobEnv, ...request.env } : store.jobEnv;
  const losesOutput = sandboxOf(env)?.breaksSocketStreams || findHost(env.WAYMARK_AGENT)?.mayBreakSocketStreams;
  if (!losesOutput || leftAlone || store.executor || process.platform !== "linux") return env;
  return {
    ...env,
    NODE_OPTIONS: `${env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(socketOutputModule(store.assets))}`.trim(),
  };
}

function endingOf(exit: Exit, stopped: "timed-out" | "cancelled" | undefined, sent: string): Partial<Capture> {
  if (stopped === "timed-out") return { state: stopped, exitCode: 124 };
  const signal = stopped ? sent : exit.signal;
  const exitCode = exit.exitCode ?? 128 + (signalNumber(signal) ?? 0);
  return { state: stopped ?? (signal ? "signalled" : "exited"), exitCode, signal };
}

/** Runs a command to its end, keeping its output, and answers with the part that matters. */
export async function run(store: OpenStore, request: RunRequest, background = false): Promise<RunResult> {
  const { timeoutSeconds, onProgress, exact, foreground } = request;
  if (timeoutSeconds !== undefined && !(timeoutSeconds > 0)) {
    throw new WaymarkError("usage", `A time-out is a number of seconds above 0, not ${timeoutSeconds}.`);
  }
  const recording = startRecording(store, request, background ? { background } : {});
  const beginning = await begin(store, recording, request);
  const { capture } = recording.stored;
  const inherit = !recording.writer && !store.executor && foreground?.inheritOutput === true;

  const stop = new AbortController();
  let stopped: "timed-out" | "cancelled" | undefined;
  const end = (why: "timed-out" | "cancelled", signal: unknown): void => {
    stopped ??= why;
    stop.abort(signalNumber(signal) ? signal : "SIGTERM");
  };
  const onAbort = (): void => end("cancelled", request.signal?.reason);
  if (request.signal?.aborted) onAbort();
  request.signal?.addEventListener("abort", onAbort);
  const timeout =
    timeoutSeconds && setTimeout(end, Math.min(MAX_TIMER_MS, timeoutSeconds * 1000), "timed-out", "SIGTERM");

  // `performance` is a module that Node would first have to load.
  const began = process.uptime();
  let latest: Buffer | undefined;
  const report = (): void => {
    if (!onProgress || inherit) return;
    const lines = latest?.subarray(-4096).toString().trimEnd().split("\n");
    const { id, bytes } = capture;
    const text = clip(maskSecrets(cleanText(lines?.at(-1) ?? "")), 200);
    onProgress({
      id: recording.writer ? id : null,
      seconds: process.uptime() - began,
      bytes,
      lines: capture.lines,
      latest: text,
    });
  };
  const ticker = setInterval(() => {
    recording.writer?.touch();
    if (recording.isCancelled()) end("cancelled", "SIGTERM");
    report();
  }, TICK_MS);

  const job: Job = {
    argv: argvOf(request.instead ?? request.command, store.env),
    cwd: capture.cwd,
    env: envOf(store, request, recording.leftAlone),
    stdin: request.stdin ?? "ignore",
    signal: stop.signal,
    onOutput(chunk, stream) {
      if (capture.state !== "running") return false;
      recording.push(chunk);
      latest = chunk;
      return exact?.(chunk, stream) ?? true;
    },
  };
  let exit: Exit & { lingering?: boolean };
  try {
    if (store.executor) report();
    const output = inherit ? "inherit" : exact ? "separate" : "merged";
    const local = {
      pipes: store.pipes,
      wordHint: store.wordHint,
      output,
      foreground: Boolean(foreground),
      onSpawn(pid: number) {
        foreground?.onSpawn?.(pid);
        report();
      },
      alreadySent: foreground?.alreadySent,
    } as const;
    exit = stopped ? { exitCode: null } : await (store.executor?.(job) ?? runLocally(job, local));
  } catch (error) {
    exit = { exitCode: 125, problem: `The command could not be run: ${describeError(error)}` };
  } finally {
    clearInterval(ticker);
    clearTimeout(timeout);
    request.signal?.removeEventListener("abort", onAbort);
  }
  Object.assign(capture, endingOf(exit, stopped, stop.signal.reason));
  const doubt = doubtAboutShell(request.command, store.env);
  beginning.purpose.hidden ??= doubt;
  const remarks: Remark[] = exit.problem ? [{ kind: "not-run", text: exit.problem }] : [];
  if (doubt) remarks.push({ kind: "status", text: `${doubt}, so it may not have done what it says.` });
  if (exit.lingering) {
    const text = "It left a process running in the background, whose later output is not kept.";
    remarks.push({ kind: "still-running", text });
  }
  return finish(store, recording, request, { beginning, remarks, streamed: inherit || exact !== undefined });
}

/** Keeps and answers for output that a host has already produced. */
export async function ingest(store: OpenStore, request: IngestRequest): Promise<RunResult> {
  const { output, exitCode = null, ended, seconds = 0, partial } = request;
  const { id } = request;
  if (id !== undefined && !(id.length === ID_LENGTH && CAPTURE_FILE.test(`${id}.json`))) {
    throw new WaymarkError("usage", `"${id}" is not the id of a capture.`);
  }
  const startedAt = new Date(store.clock().getTime() - seconds * 1000).toISOString();
  const recording = startRecording(store, request, { startedAt, partial, ...(id && { id }) });
  recording.stored.hostFile = request.hostFile;
  for (const chunk of typeof output === "string" || output instanceof Uint8Array ? [output] : output) {
    recording.push(Buffer.from(chunk));
  }
  Object.assign(recording.stored.capture, {
    state: ended ?? (exitCode === null ? "unknown" : "exited"),
    exitCode: ended === "timed-out" ? 124 : exitCode,
  });
  const { hostBytes, hostText, unseen, maxBytes } = request;
  const beginning = await begin(store, recording, request, request.seconds ?? null);
  if (request.treeUnknown) beginning.seesTree = false;
  return finish(store, recording, request, { beginning, remarks: [], hostBytes, hostText, unseen, maxBytes });
}

/** Runs commands, at most `concurrency` at once, and gives their results in the order asked. */
export async function runBatch(
  store: OpenStore,
  requests: readonly RunRequest[],
  concurrency: number,
): Promise<RunResult[]> {
  if (!(concurrency >= 1)) throw new WaymarkError("usage", `Concurrency is 1 or more, not ${concurrency}.`);
  for (const request of requests) checkAnswerOptions(store, request);
  const results: RunResult[] = [];
  const queue = requests.entries();
  const work = async (): Promise<void> => {
    for (const [index, request] of queue) results[index] = await run(store, request);
  };
  await Promise.all(Array.from({ length: Math.min(concurrency, requests.length) }, work));
  return results;
}
