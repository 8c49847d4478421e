// Sends each file that is imported to the library that can read it: decision records to decisions, the rest to memory.
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { maskSecrets, WaymarkError } from "@x/core";
import type { ImportPlan as DecisionsPlan, Imported } from "@x/decisions";
import type { Import, ImportPlan as MemoryPlan } from "@x/memory-governance";
import type { WiredLibraries } from "../libraries/libraries.ts";

export const IMPORT_FORMATS =
  "It reads the memory of Pi's extensions, Claude Code and Codex, Cursor's rules, Cline's memory bank, Markdown notes, Waymark's exports, MADR and Nygard records, and PIRA's JSON.";

/** What to import. With no `paths`, the usual places of other programs are searched. */
export interface ImportRequest {
  paths?: readonly string[];
  /** Also take what a store files under another project's name or folder. */
  anyProject?: boolean;
}

/** What was found, before anything is written. */
export interface ImportsPlan {
  memory: MemoryPlan;
  decisions: DecisionsPlan;
  /** The decisions were merely found in the repository. They have no inbox, so adding them needs a person's word. */
  needsPerson: boolean;
}

/** Options of applying an `ImportsPlan`. */
export interface ApplyImportsOptions {
  /** Says what would happen, and writes nothing. */
  dryRun?: boolean;
  /** A person has seen the plan's decisions, and agrees. */
  confirmed?: boolean;
}

/** What an import did. `decisions` are in the order of the plan's; one that is `held` waits for a person's word. */
export interface ImportsResult {
  memory: Import;
  decisions: Array<Omit<Imported, "outcome"> & { outcome: Imported["outcome"] | "held" }>;
}

export async function planImports(libraries: WiredLibraries, request: ImportRequest = {}): Promise<ImportsPlan> {
  const { workspace, env } = libraries;
  const paths = [...(request.paths ?? [])];
  const missing = paths.find((path) => !existsSync(resolve(workspace.cwd, path)));
  if (missing !== undefined) throw new WaymarkError("not-found", `There is no file or folder ${missing}.`);

  const decisionStore = await libraries.decisions();
  const memoryStore = await libraries.memory();
  const found = await decisionStore.planImport({ paths });
  // A decision record is Markdown too, and must not come in as notes as well. A folder may hold both.
  const isFolder = (path: string): boolean => statSync(resolve(workspace.cwd, path)).isDirectory();
  const rest = paths.filter((path) => found.unrecognised.includes(path) || isFolder(path));
  const memory: MemoryPlan =
    paths.length > 0 && rest.length === 0
      ? { sources: [], claims: [], problems: [], unrecognised: [] }
      : await memoryStore.planImport({ paths: rest, env, anyProject: request.anyProject });

  const ownProblems = found.problems.filter((problem) => !memory.problems.includes(problem));
  const decisions = { ...found, problems: ownProblems.map((problem) => maskSecrets(problem)) };
  const unknown = memory.unrecognised.filter((path) => found.unrecognised.includes(path));
  if (unknown.length > 0) {
    const message = `Nothing was imported: ${unknown.join(", ")} holds no memory or decisions that can be read.`;
    const problems = [...memory.problems, ...decisions.problems].slice(0, 5);
    throw new WaymarkError("invalid", [message, ...problems].join("\n"), { hint: IMPORT_FORMATS });
  }
  return { memory, decisions, needsPerson: paths.length === 0 };
}

/** What importing a plan's decisions would do. */
export async function previewDecisions(libraries: WiredLibraries, plan: ImportsPlan): Promise<Imported[]> {
  const store = await libraries.decisions();
  return store.import(plan.decisions.decisions, { dryRun: true });
}

async function importDecisions(
  libraries: WiredLibraries,
  plan: ImportsPlan,
  { dryRun, confirmed }: ApplyImportsOptions,
): Promise<ImportsResult["decisions"]> {
  const preview = await previewDecisions(libraries, plan);
  if (dryRun) return preview;
  if (plan.needsPerson && !confirmed) {
    return preview.map((result) => (result.outcome === "added" ? { ...result, outcome: "held" } : result));
  }
  const store = await libraries.decisions();
  return store.import(plan.decisions.decisions);
}

export async function applyImports(
  libraries: WiredLibraries,
  plan: ImportsPlan,
  options: ApplyImportsOptions = {},
): Promise<ImportsResult> {
  const decisions = await importDecisions(libraries, plan, options);
  const memory = await libraries.memory();
  return { memory: memory.import(plan.memory, { dryRun: options.dryRun }), decisions };
}
