import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, existsSync } from "node:fs";
import { Socket } from "node:net";
import { Readable, type Writable } from "node:stream";
import { errorCode, newId } from "@x/core/internal";
import { type WordHint, withHint } from "../hints.ts";
import { type FinishReading, readPipe, readStream } from "./drain.ts";
import type { Exit, Job } from "./executor.ts";
import type { PipeSource } from "./pipe.ts";
import { processTree } from "./tree.ts";

const GRACE_MS = 2000;
const RELAYED_GRACE_MS = 10_000;

/** How a command runs on this machine. */
export interface LocalOptions {
  pipes: PipeSource;
  /** One pipe for both streams, one each, or none because the command writes to our own. */
  output: "merged" | "separate" | "inherit";
  /** Stay in our process group, so that the terminal and whoever ends us reach the command too. */
  foreground: boolean;
  onSpawn?: (pid: number) => void;
  alreadySent?: () => boolean;
  wordHint: WordHint;
}

function cannotStart(error: unknown, { argv: [program = ""], cwd }: Job, word: WordHint): Exit {
  if (!existsSync(cwd)) return { exitCode: 125, problem: `The folder ${cwd} does not exist.` };
  if (errorCode(error) !== "ENOENT") {
    return {
      exitCode: 126,
      problem: `${program}: cannot be run (${errorCode(error) === "EACCES" ? "permission denied" : error}).`,
    };
  }
  const problem = `${program}: command not found.`;
  // A line with spaces, an assignment, or one of the shell's own commands.
  const needsShell = /\s|^\w+=|^(?:cd|export|source|\.|set|unset|alias|eval|exec|exit|ulimit|umask|for|if)$/.test(
    program,
  );
  return { exitCode: 127, problem: needsShell ? withHint(problem, " ", { kind: "output.shell" }, word) : problem };
}

function feed(input: Iterable<Uint8Array>, sink: Writable, onFault: (error: Error) => void): void {
  // A command may stop reading whenever it likes.
  sink.on("error", () => undefined);
  Readable.from(input, { objectMode: false })
    .on("error", (error) => {
      onFault(error);
      sink.destroy();
    })
    .pipe(sink)
    .on("finish", () => sink.destroy());
}

/** How long a command may take over its clean-up. After a person's Ctrl-C, that is for the command to say. */
function graceFor(signal: NodeJS.Signals, { foreground, alreadySent }: LocalOptions): number | undefined {
  if (!foreground || alreadySent === undefined) return GRACE_MS;
  return signal === "SIGINT" ? undefined : alreadySent() ? RELAYED_GRACE_MS : GRACE_MS;
}

/** Ends the tree: the given signal first, then SIGKILL for whatever outlasts the grace period. */
async function endTree(
  child: ChildProcess,
  mark: string,
  first: NodeJS.Signals,
  exited: Promise<unknown>,
  options: LocalOptions,
): Promise<void> {
  if (child.pid === undefined) return;
  const tree = processTree(child.pid, mark);
  // Listing the tree now finds the children that lose their parent in a moment.
  tree.signal(options.alreadySent?.() ? "SIGCONT" : first);
  const grace = graceFor(first, options);
  const began = Date.now();
  let timer: NodeJS.Timeout | undefined;
  const outOfTime = new Promise((resolve) => {
    if (grace !== undefined) timer = setTimeout(resolve, grace);
  });
  await Promise.race([exited, outOfTime]);
  clearTimeout(timer);
  const deadline = grace === undefined ? Date.now() + RELAYED_GRACE_MS : began + grace;
  // A shell's background jobs ignore SIGINT, so they are ended. Others may still be cleaning up, and SIGCONT only asks who is left.
  if (first === "SIGINT") tree.signal("SIGTERM", { onlyIgnoring: first });
  while (Date.now() < deadline) {
    if (tree.signal("SIGCONT") === 0) return;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  tree.signal("SIGKILL");
}

/** Runs a job as a child of this process. `lingering` says that it left something running that holds its output. */
export async function runLocally(job: Job, options: LocalOptions): Promise<Exit & { lingering?: boolean }> {
  const [program = "", ...args] = job.argv;
  const start = process.platform === "win32" ? (await import("cross-spawn")).default : spawn;
  const mark = `WAYMARK_RUN_${newId("", 10)}`;
  const inherit = options.output === "inherit";
  const out = inherit ? undefined : options.pipes.take();
  const err = out && options.output === "separate" ? options.pipes.take() : undefined;
  // On macOS the end of a named pipe raises no event, so a filter would wait for ever.
  const input = typeof job.stdin === "string" || process.platform === "darwin" ? undefined : options.pipes.take();
  const readers: FinishReading[] = [];
  if (out) readers.push(readPipe(out.read, (chunk) => job.onOutput(chunk, 1)));
  if (err) readers.push(readPipe(err.read, (chunk) => job.onOutput(chunk, 2)));
  const fallback = inherit ? "inherit" : "pipe";

  let child: ChildProcess | undefined;
  let exited: Promise<Exit>;
  try {
    const started = start(program, args, {
      cwd: job.cwd,
      env: { ...job.env, [mark]: "1" },
      stdio: [
        input?.read ?? (typeof job.stdin === "string" ? job.stdin : "pipe"),
        out?.write ?? fallback,
        (err ?? out)?.write ?? fallback,
      ],
      detached: !options.foreground && process.platform !== "win32",
      windowsHide: true,
      windowsVerbatimArguments: args[0] === "/d" || undefined,
    });
    child = started;
    exited = new Promise((resolve) => {
      started.once("error", (error) => resolve(cannotStart(error, job, options.wordHint)));
      started.once("exit", (exitCode, signal) => resolve({ exitCode, signal: signal ?? undefined }));
    });
  } catch (error) {
    exited = Promise.resolve(cannotStart(error, job, options.wordHint));
  }
  for (const fd of [out?.write, err?.write, input?.read]) if (fd !== undefined) closeSync(fd);
  if (child?.stdout) readers.push(readStream(child.stdout, (chunk) => job.onOutput(chunk, 1)));
  if (child?.stderr) readers.push(readStream(child.stderr, (chunk) => job.onOutput(chunk, 2)));
  if (child?.pid !== undefined) options.onSpawn?.(child.pid);

  let inputFault: Error | undefined;
  const sink = input ? new Socket({ fd: input.write, readable: false, writable: true }) : child?.stdin;
  if (sink && typeof job.stdin !== "string") feed(job.stdin, sink, (error) => (inputFault = error));

  let ending: Promise<void> | undefined;
  const end = (): void => {
    if (child) ending = endTree(child, mark, job.signal.reason, exited, options);
  };
  if (job.signal.aborted) end();
  else job.signal.addEventListener("abort", end, { once: true });
  const exit = await exited;
  job.signal.removeEventListener("abort", end);
  await ending;
  sink?.destroy();
  const lingering = (await Promise.all(readers.map((finish) => finish()))).includes(true);
  // A result computed from part of its input must not pass for the real one.
  return inputFault ? { exitCode: 125, problem: inputFault.message } : { ...exit, lingering };
}
