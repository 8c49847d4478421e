// Signals reach a wrapped command as they would without the wrapper: each of them once.
import { type ChildProcess, spawn } from "node:child_process";
import { fstatSync, readSync, statSync } from "node:fs";
import { isatty } from "node:tty";
import { type Env, errorCode } from "@x/core/internal";

/** What a wrapper needs in order to pass signals on. */
export interface SignalRelay {
  /** Aborts with the name of the first signal that should end the command. */
  abort: AbortSignal;
  /** Whether that signal went to the whole process group, and so has reached the command by itself. */
  alreadySent(): boolean;
  onSpawn(pid: number): void;
  close(): void;
  /** Dies of Ctrl-C if the command did. Only that tells a shell to leave its loop. */
  endAs(exitCode: number | null): void;
}

/** Most commands are over by then, and never pay for a witness. */
const WITNESS_AFTER_MS = 20;
const WITNESS_DIES_MS = 150;
const INTERRUPTED = 130;

const hasTerminal = (): boolean => [0, 1, 2].some((fd) => isatty(fd));

/** Node undoes the ignoring of SIGHUP as it starts, so `nohup` can only be known by its other traces. */
export function isUnderNohup(env: Env): boolean {
  if (process.platform === "win32") return false;
  if (/(?:^|\/)nohup$/.test(env._ ?? "")) return true;
  try {
    const output = fstatSync(1);
    const log = output.isFile() ? statSync("nohup.out", { throwIfNoEntry: false }) : undefined;
    if (log?.ino === output.ino && log.dev === output.dev) return true;
    // In place of a terminal, it gives /dev/null opened only for writing.
    if (fstatSync(0).rdev === statSync("/dev/null").rdev) readSync(0, Buffer.alloc(1));
    return false;
  } catch (error) {
    return errorCode(error) === "EBADF";
  }
}

/**
 * A process cannot see whether a signal was sent to it or to its group. So an idle `cat` stands in the group as a
 * witness: if the signal ends that too, the command has had it.
 */
export function relaySignals(): SignalRelay {
  const stop = new AbortController();
  let command: number | undefined;
  let witness: { process: ChildProcess; ended: Promise<unknown> } | undefined;
  let timer: NodeJS.Timeout | undefined;
  let first: { name: NodeJS.Signals; toGroup: boolean } | undefined;
  let isInterrupted = false;
  let isClosed = false;

  function startWitness(): void {
    if (isClosed) return;
    const started = spawn("cat", [], { stdio: ["pipe", "ignore", "ignore"] }).on("error", () => undefined);
    witness = {
      process: started,
      ended: new Promise((resolve) => started.once("exit", (_, signal) => resolve(signal))),
    };
  }

  async function wentToGroup(name: NodeJS.Signals): Promise<boolean> {
    if (!witness) return name === "SIGINT" && hasTerminal();
    const survives = new Promise((resolve) => setTimeout(resolve, WITNESS_DIES_MS).unref());
    const toGroup = (await Promise.race([witness.ended, survives])) === name;
    if (toGroup) startWitness();
    return toGroup;
  }

  async function relay(name: NodeJS.Signals): Promise<void> {
    // With no terminal there is nothing to hang up, as under nohup.
    if (name === "SIGHUP" && !hadTerminal) return;
    isInterrupted ||= name === "SIGINT";
    const toGroup = await wentToGroup(name);
    if (!first && /^SIG(?:INT|TERM|HUP)$/.test(name)) {
      first = { name, toGroup };
      stop.abort(name);
    } else if (!toGroup && command !== undefined && !isClosed) process.kill(command, name);
  }

  const hadTerminal = hasTerminal();
  const listen = (name: NodeJS.Signals): void => void process.on(name, () => void relay(name).catch(() => undefined));
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) listen(name);
  return {
    abort: stop.signal,
    alreadySent: () => first?.toGroup ?? false,
    onSpawn(pid) {
      command = pid;
      if (process.platform === "win32") return;
      for (const name of ["SIGUSR1", "SIGUSR2", "SIGQUIT"] as const) listen(name);
      timer = setTimeout(startWitness, WITNESS_AFTER_MS);
    },
    close() {
      isClosed = true;
      clearTimeout(timer);
      witness?.process.stdin?.destroy();
      witness?.process.unref();
    },
    endAs(exitCode) {
      const cameToUsAlone = first?.name === "SIGINT" && !first.toGroup;
      if (!isInterrupted || cameToUsAlone || exitCode !== INTERRUPTED || process.platform === "win32") return;
      process.removeAllListeners("SIGINT");
      process.kill(process.pid, "SIGINT");
    },
  };
}
