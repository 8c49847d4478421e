import type { Clock, Config, Env, LogStorage } from "@x/core";
import type { SyncTarget } from "@x/core/sync";
import type { Executor, Recogniser } from "@x/ctx-store";
import type { CustomLanguage } from "@x/nav";
import type { OnEvent } from "./events.ts";

export const PARTS = ["run", "output", "nav", "memory", "decisions", "sessions", "notebook", "policy"] as const;

/** What can be left out. `run` is only the tool that runs commands; `output` is all keeping and digesting. */
export type Part = "run" | "output" | "nav" | "memory" | "decisions" | "sessions" | "notebook" | "policy";

/** The store that servers share. `user` is the `tenant` by default, and `project` the harness's own. */
export interface SyncSettings extends Partial<SyncTarget> {
  remote: SyncTarget["remote"];
  /** How long a conversation's start waits for the store, in milliseconds: 3,000 by default. A close waits twice that. */
  waitMs?: number;
}

/** Options of `createHarness`. */
export interface HarnessOptions {
  /** The folder to work in. This process's by default. */
  cwd?: string;
  /**
   * `elsewhere` says that the agent's tools work on another machine, as they do by default with an `executor`. Then `cwd`
   * need not exist here, there is no navigation, and nothing is judged by this machine's files.
   */
  files?: "local" | "elsewhere";
  /** Waymark's home. By default `WAYMARK_HOME` or the user's state folder. */
  home?: string;
  env?: Env;
  clock?: Clock;
  /** The host's name, as handoffs record it. */
  host?: string;
  /** Settings that take the place of the user's, key by key. */
  config?: Config;
  without?: readonly Part[];
  /** How the agent's shell calls Waymark, if it can. The policy names it for jobs that have no tool. */
  command?: string;
  /** How many bytes of a command's output the host shows by itself: 30,000 by default. Savings are counted against it. */
  hostCap?: number;
  /** Runs the `waymark_run` tool's commands in place of this machine. Its jobs get `env` only if that is given, never this process's. */
  executor?: Executor;
  recognisers?: readonly Recogniser[];
  languages?: readonly CustomLanguage[];
  /** Folders of transcripts beside those that the hosts use by default. */
  transcriptDirs?: readonly string[];
  /** Keeps state somewhere other than the home. */
  storage?: {
    capturesDir?: string;
    memory?: { project: LogStorage; global: LogStorage };
    decisions?: LogStorage;
  };
  /**
   * Whose state this is, on a server. Each tenant has a home of its own below `home`, and sees no host's transcripts.
   * A harness with `storage.memory` is a tenant even without a name.
   */
  tenant?: string;
  /** Gives this name a state of its own, whatever the folder. By default a project is a repository. */
  project?: string;
  /** Keeps memory, decisions, notebooks, handoffs and loops' records in step with a remote store. */
  sync?: SyncSettings;
  /** Is told what Waymark does, in every conversation. */
  onEvent?: OnEvent;
  /** For a bundled program: a copy of the package's `dist/assets`. */
  assets?: string;
  /** A model that learns from past conversations: on request, and when one has gone idle. Without it, only stated rules are found. */
  complete?: (prompt: string, options: { signal: AbortSignal }) => Promise<string>;
  /** Set in a short-lived process of your own: code is then parsed in it, which starts sooner but changes V8's flags. */
  ownProcess?: boolean;
}
