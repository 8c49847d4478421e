import type { TextOrigin } from "@x/core";
import type { Remark } from "../answer/remarks.ts";
import type { Capture, Verdict } from "../capture.ts";
import type { Command } from "../command/purpose.ts";
import type { Fix } from "../fixes/fixes.ts";
import type { Change } from "../rerun/change.ts";

/** How the answer should be shaped. */
export interface AnswerOptions {
  /** The most bytes in a digest, header included. 4,096 by default and at least 256. */
  budget?: number;
  /** A regular expression. Lines that match outrank all others. */
  interest?: string;
  /** One line on success; the cause too on failure. */
  check?: boolean;
  /** Who reads the answer. A rerun for the same reader reports only what changed. */
  context?: string;
  /** Give the whole digest even for a rerun. */
  full?: boolean;
}

/** What is kept about any command, whoever runs it. */
export interface CommandOptions extends AnswerOptions {
  /** Where the output came from, for masking, if the command does not show that. */
  origin?: Pick<TextOrigin, "from" | "files" | "paths">;
  /** Values to mask wherever they stand in the output. */
  secrets?: readonly string[];
  /** An argument list, which no shell sees, or a line for the shell. */
  command: Command;
  cwd?: string;
  /** Why it is being run. `history` searches this. */
  intent?: string;
}

/** A command to run. */
export interface RunRequest extends CommandOptions {
  /** Runs in place of `command`, which is still what is recorded: the same command inside a sandbox, say. */
  instead?: Command;
  /** Added to the store's environment. */
  env?: Readonly<Record<string, string | undefined>>;
  timeoutSeconds?: number;
  /** Aborting ends the process tree and keeps the output so far. A reason such as `"SIGINT"` picks the signal. */
  signal?: AbortSignal;
  /** None by default. */
  stdin?: "inherit" | "ignore" | Iterable<Uint8Array>;
  /** Receives every byte untouched, and the answer is then empty. Return `false` to close that stream. */
  exact?: (chunk: Buffer, stream: 1 | 2) => boolean;
  /** For a command-line wrapper: the command shares our process group, and our stdout and stderr if it is left alone. */
  foreground?: {
    inheritOutput: boolean;
    onSpawn?: (pid: number) => void;
    /** Whether the signal that aborted the run went to the whole process group, and so needs no passing on. */
    alreadySent?: () => boolean;
  };
  /** Called once the capture can be read, and about four times a second after that. */
  onProgress?: (progress: Progress) => void;
}

/** How a run is going. */
export interface Progress {
  id: string | null;
  seconds: number;
  bytes: number;
  lines: number;
  /** The latest line, cleaned and masked. */
  latest: string;
}

/** Output that a host has already produced. */
export interface IngestRequest extends CommandOptions {
  output: string | Uint8Array | Iterable<Uint8Array>;
  /** Leave it out if the host does not say; the verdict is then unknown. */
  exitCode?: number | null;
  ended?: "timed-out" | "cancelled";
  seconds?: number;
  /** Why some output is missing, if the host cut it. */
  partial?: string;
  /** The files here may not be as the command left them, so they are not looked at. */
  treeUnknown?: boolean;
  /** For a capture that is made again: the id that it had. */
  id?: string;
  /** The file in which the host keeps its own copy of the output. Forgetting the capture deletes it. */
  hostFile?: string;
  /** How many bytes the host would have shown without us, for the ledger. */
  hostBytes?: number;
  /** What the host would show by itself, if that should be checked for secrets. */
  hostText?: string;
  /** The reader gets the host's own text, not our answer. */
  unseen?: boolean;
  /** The longest answer that the host can put in place of its own text. A longer one is `unseen`. */
  maxBytes?: number;
}

/** The answer to a run. */
export interface RunResult {
  /** `null` if nothing was kept. */
  id: string | null;
  /** `null` while it runs, or if a host gave none. */
  exitCode: number | null;
  verdict: Verdict;
  /** `whole` is the output itself, `page` its start, and `streamed` means that it has already gone to the caller. */
  form: "whole" | "page" | "digest" | "streamed";
  text: string;
  /** What the reader should also know, when `text` is the output itself and has no room for it. */
  notes: string[];
  /** All that is said beside the output, as data: what `notes` holds, and what a digest says in its own `text`. */
  remarks: Remark[];
  capture: Capture;
  /** Output that is not valid UTF-8 and needs no masking, for a caller that can pass bytes on. */
  bytes?: Buffer;
  /** The reader is to get the host's own text instead. */
  unseen?: boolean;
  /** The request's `hostText` with its secrets masked, if it had any. */
  hostText?: string;
  /** Against this reader's last run of the command. */
  change?: Change;
  /** This run passed after a failure. */
  newFix?: Fix;
  /** This failure was seen, and got past, before. */
  earlierFix?: Fix;
}
