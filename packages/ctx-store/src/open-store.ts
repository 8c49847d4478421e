import { type Clock, type Env, openWorkspace, type Workspace } from "@x/core";
import type { Recogniser } from "./digest/recognisers/recogniser.ts";
import { type Fix, type Fixes, openFixes } from "./fixes/fixes.ts";
import type { WordHint } from "./hints.ts";
import { type Ledger, openLedger } from "./ledger/ledger.ts";
import type { Executor } from "./run/executor.ts";
import { createPipeSource, type PipeSource } from "./run/pipe.ts";
import { type Folders, openFolders } from "./store/folders.ts";

/** Options of `openCaptures`. */
export interface CaptureStoreOptions {
  /** The folder to work in. This process's by default. */
  cwd?: string;
  /** Waymark's home. By default `WAYMARK_HOME` or the user's state folder. */
  home?: string;
  /** An open workspace, in place of `cwd` and `home`. */
  workspace?: Workspace;
  /** Keep everything in this one folder instead. */
  dir?: string;
  env?: Env;
  clock?: Clock;
  /** The default budget of a digest in bytes: 4,096. */
  budget?: number;
  /** 1 GiB on disk by default. */
  quotaBytes?: number;
  /** 14 by default. */
  retentionDays?: number;
  /** Past this much output, only the head and the end are kept. 512 MiB by default, and never above the quota. */
  maxCaptureBytes?: number;
  /** Regular expressions. A command that matches one is neither kept nor digested. */
  passthrough?: readonly string[];
  /** For a bundled program: a copy of the package's assets. */
  assets?: string;
  /** Runs commands in place of this machine. We then claim nothing about files, and pass on `env` only if it is given. */
  executor?: Executor;
  /** Tried before the built-in ones. */
  recognisers?: readonly Recogniser[];
  /** Words each next step that an answer names. By default they name the `waymark out` commands. */
  wordHint?: WordHint;
  /** What was learnt from an earlier fix, if anything. */
  lessonFor?: (fix: Fix) => string | undefined | Promise<string | undefined>;
  /** How many bytes of output the host shows by itself. With it, the ledger records what each digest saved. */
  hostCap?: number;
}

/** What the stages of a store share. */
export interface OpenStore extends CaptureStoreOptions {
  workspace: Workspace;
  env: Env;
  /** What commands start from. */
  jobEnv: Env;
  clock: Clock;
  budget: number;
  quotaBytes: number;
  retentionDays: number;
  maxCaptureBytes: number;
  wordHint: WordHint;
  folders: Folders;
  pipes: PipeSource;
  fixes: Fixes;
  ledger: Ledger;
}

/** Fills in the defaults. Nothing is read or written yet. */
export function openStore(options: CaptureStoreOptions): OpenStore {
  const { env = process.env, clock = () => new Date(), quotaBytes = 1 << 30 } = options;
  const workspace = options.workspace ?? openWorkspace({ cwd: options.cwd, home: options.home, env });
  const folders = openFolders(workspace, options.dir);
  return {
    ...options,
    workspace,
    env,
    jobEnv: options.executor ? (options.env ?? {}) : env,
    clock,
    quotaBytes,
    budget: options.budget ?? 4096,
    retentionDays: options.retentionDays ?? 14,
    maxCaptureBytes: Math.min(options.maxCaptureBytes ?? 512 << 20, Math.floor(quotaBytes * 0.85)),
    wordHint: (hint) => options.wordHint?.(hint),
    folders,
    pipes: createPipeSource(folders.readable),
    fixes: openFixes(folders, options.dir !== undefined, clock),
    ledger: openLedger(folders, clock),
  };
}
