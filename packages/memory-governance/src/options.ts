import type { Anchor, Clock, Config, LogStorage, OpenOptions, ResolveAnchor } from "@x/core";
import type { FoundDecision, MemoryRecord } from "./record/record.ts";

/** How much waits for a person. */
export type ReviewMode = "strict" | "tiered" | "auto";

/**
 * Options of `openMemory`. The workspace gives the folders, the branch, `AGENTS.md`, the workbook and
 * `.waymark/shared/`. With no `cwd`, `home`, `workspace` or `dir`, everything stays in memory. `Config["memory"]` fits.
 */
export interface MemoryOptions extends OpenOptions {
  /** The folder for this project's memory. By default `memory` in the workspace's `stateDir`. */
  dir?: string;
  /** The folder for global memory. By default `memory` in the workspace's home, or else `global` in `dir`. */
  globalDir?: string;
  /** Keeps the two event logs somewhere other than those folders. */
  storage?: { project: LogStorage; global: LogStorage };
  /** The present branch and the default one, in place of the workspace's. */
  branches?: () => { current?: string; default?: string };
  /** `tiered` by default. */
  review?: ReviewMode;
  /** The bytes that `context` may take: 4,096 by default, and never over 25,000. */
  contextBudget?: number;
  /** How many days a daily note lasts after the day it was written: 3 by default. */
  noteDays?: number;
  /** `false` leaves `AGENT_WORKBOOK.md` alone. */
  workbook?: boolean;
  /** What `keepRawMemory` keeps. By default it is on, keeps 100 conversations for 30 days, and takes no preview. */
  capture?: Config["capture"];
  /** Checks an anchor. It is called only for records that have one. */
  resolveAnchor?: ResolveAnchor;
  /** Anchors to the code as it is now, when a person confirms a changed record. `undefined` drops the anchor. */
  renewAnchor?: (anchor: Anchor) => Anchor | undefined | Promise<Anchor | undefined>;
  /** Stores an approved decision elsewhere, and gives its id there. It may be called twice for one record. */
  fileDecision?: (record: MemoryRecord & { decision: FoundDecision }) => Promise<string>;
  /**
   * Who is given this memory: `pi`, `codex` or `claude`, which is then not given what its own instruction files say, or
   * `custom` for an agent that reads no such file.
   */
  host?: string;
  /** Told when an edit to a projection goes to the inbox, or a projection cannot be written. */
  onNotice?: (message: string) => void;
  clock?: Clock;
}
