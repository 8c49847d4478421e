import { hashOf, openSharedFolder, type SharedDocument, type SharedFolder, WaymarkError } from "@x/core/internal";
import { cleanChanges, statesEnforcement, withDefaults } from "../record/content.ts";
import type { Content } from "../record/record.ts";
import type { Entry, Store } from "../store/store.ts";

/** What clones tell each other of a record: its public content, or nothing once it is retired. */
export type SharedState = (Content & { supersedes: string[] }) | undefined;

export function sharedFolder({ options }: Store): SharedFolder {
  if (options.workspace) return openSharedFolder(options.workspace.root, "memory");
  throw new WaymarkError("usage", "Sharing needs a workspace.", { hint: "Pass one to openMemory." });
}

/** Evidence, provenance and anchors to commands stay behind: they quote private conversations and output. */
export function toDocument(id: string, state: SharedState, replaces: string[]): SharedDocument {
  if (!state) return { id, replaces, fields: { status: "retired" }, text: "This record no longer holds." };
  const { claim, kind, ruleType, topic, tags, scope, exceptions, when, supersedes } = state;
  const anchors = state.anchors.filter((anchor) => anchor.kind !== "command");
  const fields = {
    kind,
    ruleType,
    topic,
    tags,
    branch: scope.branch,
    paths: scope.paths,
    exceptions,
    when,
    enforces: statesEnforcement(state) ? state.enforces : undefined,
    anchors,
    supersedes,
  };
  return { id, replaces, fields: { status: "active", ...fields }, text: claim };
}

/** Checks a file as strictly as a new claim, and throws if it fails. A file cannot give itself a global scope. */
export function fromDocument({ id, fields, text }: SharedDocument, now: Date): SharedState {
  const {
    status = "active",
    kind,
    ruleType,
    topic,
    tags,
    branch,
    paths,
    exceptions,
    when,
    enforces,
    anchors,
    supersedes = [],
  } = fields;
  if (!id.startsWith("m")) throw new WaymarkError("corrupt", "its id is not a record's");
  if (status === "retired") return undefined;
  if (status !== "active") throw new WaymarkError("corrupt", "its status must be active or retired");
  if (!Array.isArray(supersedes)) throw new WaymarkError("corrupt", "its supersedes field is not a list");
  const scope = { level: branch ? "branch" : "project", branch, paths };
  const given = cleanChanges(
    { claim: text, kind, ruleType, topic, tags, scope, exceptions, when, enforces, anchors } as Partial<Content>,
    undefined,
  );
  const content = withDefaults(given, "shared", now);
  const code = content.anchors.filter((anchor) => anchor.kind !== "command");
  return { ...content, anchors: code, supersedes: supersedes.map(String) };
}

/** Equal for two states that would be shared as the same file. */
export function digestOfState(state: SharedState): string {
  return hashOf(JSON.stringify(toDocument("", state, [])), 16);
}

/** The revisions of a record that this store has written or accepted, and the state that it last agreed with. */
export function syncOf(entry: Entry | undefined): { known: Set<string>; digest: string | undefined } {
  const events = entry?.events.filter((event) => event.type === "shared") ?? [];
  return {
    known: new Set(events.flatMap(({ revisions }) => revisions)),
    digest: events.findLast(({ digest }) => digest)?.digest,
  };
}
