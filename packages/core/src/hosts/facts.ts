import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Env } from "../agent.ts";
import type { ToolCall, ToolEffect, ToolRequest } from "../tool-call.ts";

/** How a host's sandbox differs from a plain shell. */
export interface SandboxLimits {
  /** A process ends with the command that started it. */
  endsBackgroundJobs: boolean;
  /** A Node program cannot use the sockets that Node gives a child for its streams. Real pipes work. */
  breaksSocketStreams: boolean;
}

/** What the libraries and the command know of a host. Its adapter, in `apps/`, has the rest. */
export interface HostFacts {
  /** As commands and stored data spell it. */
  id: string;
  /** As people call it. */
  name: string;
  /** Variables that it sets in its agent's shell. Any one of them is enough. */
  marks: readonly string[];
  /** The variable that names the context which reads a command's output. A child agent must have its own value. */
  contextVariable?: string;
  /** The variable that names the task, which child agents share. */
  taskVariable?: string;
  /** How many bytes of a command's output it shows by itself. */
  outputCap: number;
  /** Old tool results can be replaced after the model has seen them. */
  editsHistory?: boolean;
  /** Whether it lets this call's result be replaced as it arrives. By default it lets every one. */
  replacesResult?(call: ToolCall): boolean;
  /** About how many tokens Waymark takes out of its standing prompt. `bench/claude.mjs` measures it. */
  slimmedTokens?: number;
  /** It runs the calls of one reply side by side, edits and commands too. */
  overlapsCalls?: boolean;
  /** What a call of one of its tools does, live or in a transcript. With `cwd`, paths are made absolute. */
  classify(request: ToolRequest, cwd?: string): ToolEffect;
  /** The variables that move its folders. The first moves its `home`. */
  folderVariables: readonly [string, ...string[]];
  /** The test for the files that its own rules keep from the model, by absolute path. Nothing if there are no such rules. */
  deniedReads?(env: Env, project: string): Promise<((path: string) => boolean) | undefined>;
  /** A plugin cannot add commands to it. */
  lacksCommands?: boolean;
  /** Its transcripts record a script's prompt just as they record a person's. */
  hidesScripts?: boolean;
  /** What a reader of a replay should know about how it is judged. */
  replayNote?: string;
  /** Its own folder of settings and state. */
  home(env: Env): string;
  transcriptDirs(env: Env): string[];
  /** Its sandbox may break socket streams, and a command that it runs through our tool cannot tell if it is inside. */
  mayBreakSocketStreams?: boolean;
  /** The limits of its sandbox, if this process is inside it. */
  sandbox?(env: Env): SandboxLimits | undefined;
}

/** An absolute path from one that a host's setting gives, which may start with `~`. */
export function expandPath(path: string, env: Env): string {
  return resolve(path.replace(/^~(?=$|[\\/])/, () => env.HOME || env.USERPROFILE || homedir()));
}
