// What comes with a repository (its settings, shared records and shared decisions) has no effect until a person accepts it.
import { loadConfig, openTrust, type RepositoryContent } from "@x/core";
import type { Accepted } from "@x/decisions";
import type { WiredLibraries } from "../libraries/libraries.ts";

/** The files that wait for a person. They are untrusted: show them to that person, and never to a model. */
export interface Untrusted {
  files: RepositoryContent[];
  /** Shared files that cannot be read. */
  problems: string[];
}

/** What accepting one file did. The outcome `waiting` means that it disagrees with something, and is in the inbox. */
export interface Trusted {
  id: string;
  file: string;
  outcome: string;
}

async function arrivals(libraries: WiredLibraries) {
  const { untrusted } = await loadConfig(libraries.settingsFrom);
  const memory = libraries.has("memory") ? await libraries.memory() : undefined;
  const decisions = libraries.has("decisions") ? await libraries.decisions() : undefined;
  const none = { files: [], problems: [] };
  return {
    memory,
    decisions,
    settings: untrusted ? [untrusted] : [],
    records: memory?.arrivals() ?? none,
    decided: decisions?.arrivals() ?? none,
  };
}

export async function findUntrusted(libraries: WiredLibraries): Promise<Untrusted> {
  const { settings, records, decided } = await arrivals(libraries);
  return {
    files: [...settings, ...records.files, ...decided.files],
    problems: [...records.problems, ...decided.problems],
  };
}

/** Decisions have no inbox, so two that disagree are put to a person through memory's. */
export async function raiseConflicts(libraries: WiredLibraries, { id, file, conflicts }: Accepted): Promise<void> {
  const { renderConflict } = await import("@x/decisions");
  const memory = await libraries.memory();
  const decisions = await libraries.decisions();
  for (const other of conflicts) {
    const claim = renderConflict(decisions.get(id), other);
    memory.propose({ claim, topic: "decisions" }, { channel: "shared", ref: file });
  }
}

/** Accepts the files that a person has read. One that has changed since they read it goes on waiting. */
export async function acceptFiles(libraries: WiredLibraries, read: readonly RepositoryContent[]): Promise<Trusted[]> {
  const { memory, decisions, settings, records, decided } = await arrivals(libraries);
  const wasRead = ({ name, content }: RepositoryContent): boolean =>
    read.some((file) => file.name === name && file.content === content);

  const applied = settings.filter(wasRead);
  openTrust({ dir: libraries.settingsFrom.stateDir }).grant(applied);
  const results: Trusted[] = applied.map(({ name }) => ({ id: name, file: name, outcome: "applied" }));
  results.push(...(memory?.accept(records.files.filter(wasRead)) ?? []));
  for (const accepted of decisions?.accept(decided.files.filter(wasRead)) ?? []) {
    const disagrees = accepted.conflicts.length > 0 && memory !== undefined;
    if (disagrees) await raiseConflicts(libraries, accepted);
    results.push({ id: accepted.id, file: accepted.file, outcome: disagrees ? "waiting" : accepted.outcome });
  }
  return results;
}
