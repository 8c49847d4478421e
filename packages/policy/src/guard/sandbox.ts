/** What a sandbox must arrange. Every path is real and exists. */
export interface Confinement {
  /** Temporary folders, which stay writable. */
  temp: string[];
  /** Never writable, even inside a temporary folder. */
  protect: string[];
  cwd: string;
  /** The folders of PATH, as it names them. They must stay in sight. */
  programs?: string[];
}

/** One operating system's way to run a command read-only. */
export interface Sandbox {
  mode: "bubblewrap" | "sandbox-exec";
  program: string;
  /** A command that starts the program, if it cannot be started directly. */
  launcher?(): string[];
  /** The arguments that go between the program and the command. */
  args(confinement: Confinement): string[];
}
