/** A command for an executor to run. */
export interface Job {
  /** The program and its arguments. A shell line has already been put inside its shell. */
  argv: readonly string[];
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
  /** Its input: this process's own, none, or these bytes. */
  stdin: "inherit" | "ignore" | Iterable<Uint8Array>;
  /** When this aborts, end the command and all it started. The reason is the name of the signal to send. */
  signal: AbortSignal;
  /** Call this with each piece of output, in order, and do not reuse the buffer. `false` means nobody reads any more. */
  onOutput(chunk: Buffer, stream: 1 | 2): boolean;
}

/** How a command ended: with a code, or by a signal. `problem` says why it could not start. */
export interface Exit {
  exitCode: number | null;
  signal?: string;
  problem?: string;
}

/** Runs commands somewhere, such as in a container. */
export type Executor = (job: Job) => Promise<Exit>;
