import type { Clock, Config, Env, Workspace } from "@x/core";
import type { CaptureStore, CaptureStoreOptions } from "@x/ctx-store";
import type { Decisions } from "@x/decisions";
import type { Handoffs, Notebook, NotebookStorage } from "@x/handoff";
import type { Memory } from "@x/memory-governance";
import type { Navigator, NavigatorOptions } from "@x/nav";
import type { Guard, OpenGuardOptions } from "@x/policy";
import type { Sessions, SessionsOptions } from "@x/sessions";
import type { HarnessOptions, Part } from "../options.ts";

/** The libraries, wired to each other. Each is loaded and opened when first asked for; one that was left out throws. */
export interface Libraries {
  config(): Promise<Config>;
  captures(): Promise<CaptureStore>;
  nav(): Promise<Navigator>;
  memory(): Promise<Memory>;
  decisions(): Promise<Decisions>;
  sessions(): Promise<Sessions>;
  handoffs(): Promise<Handoffs>;
  guard(): Promise<Guard>;
}

/** Who uses the libraries: a harness or the command. */
export interface Surface {
  /** Who reads the answers, and so how hints are worded: a model with tools, or someone at a shell. */
  reader: "tool" | "command";
  /** Receives what the person should know, such as a settings file that was not applied. */
  notify(message: string): void;
  /** A workspace that is already open. */
  workspace?: Workspace;
}

/**
 * What every feature works from. Where a library takes `changes`, giving some opens a separate one that is wired in the
 * same way.
 */
export interface WiredLibraries extends Libraries {
  readonly options: HarnessOptions;
  /** Where state is kept. A tenant has its own home. */
  readonly workspace: Workspace;
  /** Where settings and policy are read. They are the operator's, and hold for every tenant. */
  readonly settingsFrom: Workspace;
  readonly env: Env;
  readonly clock: Clock;
  readonly reader: Surface["reader"];
  has(part: Part): boolean;
  notify(message: string): void;
  captures(changes?: CaptureStoreOptions): Promise<CaptureStore>;
  nav(changes?: NavigatorOptions): Promise<Navigator>;
  sessions(changes?: Partial<SessionsOptions>): Promise<Sessions>;
  guard(changes?: Partial<OpenGuardOptions>): Promise<Guard>;
  /** The same memory, where whatever is proposed waits for a person. */
  strictMemory(): Promise<Memory>;
  /** A task's notebook, in the home unless the host has a `storage` for it. */
  notebook(task: string, storage?: NotebookStorage): Promise<Notebook>;
  close(): Promise<void>;
}
