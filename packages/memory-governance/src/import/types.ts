import type { Env } from "@x/core";
import type { Proposal } from "../record/record.ts";
import type { Outcome } from "../review/outcome.ts";

/** Options of `planImport`. */
export interface ImportOptions {
  /** Files and folders, from the workspace's `cwd`. With none, it looks where each program keeps its memory. */
  paths?: readonly string[];
  /** Also takes what a store files under another project, as when this one has been moved or renamed. */
  anyProject?: boolean;
  /** Names the user's home and each program's folder. By default this process's own. */
  env?: Env;
}

/** A store or file that was read. */
export interface ImportSource {
  /** The program or format. */
  name: string;
  path: string;
  /** How many claims it gave. */
  claims: number;
  /** Counts of what was left out on purpose, by reason. */
  skipped: Record<string, number>;
  /** Keys whose meaning is not known, and whose values were therefore not imported. */
  unmappedKeys: string[];
}

/** What other programs' files hold, as proposals. */
export interface ImportPlan {
  sources: ImportSource[];
  /** `ref` is the file and line. */
  claims: Array<{ ref: string; proposal: Proposal }>;
  /** Files and lines that could not be read. */
  problems: string[];
  /** Those of `paths` that hold no memory in a known format. */
  unrecognised: string[];
}

/** What an import did, or would do. */
export interface Import {
  dryRun: boolean;
  sources: ImportSource[];
  outcomes: Array<Outcome & { ref: string }>;
  /** Claims past the limit of one run, which the next run takes. */
  left: number;
  problems: string[];
}
