import {
  latestRevisions,
  openSharedFolder,
  type Published,
  type SharedDocument,
  type SharedFile,
  type SharedFiles,
  type SharedFolder,
  WaymarkError,
} from "@x/core/internal";
import { precedentsOf } from "../find/precedents.ts";
import { chosenOf, type Decision, type DecisionContent } from "../record/decision.ts";
import type { Store } from "../record/store.ts";
import { toContent } from "../record/validate.ts";
import { forget } from "../record/write.ts";

/** What accepting one shared file did. */
export interface Accepted {
  id: string;
  file: string;
  outcome: "added" | "updated" | "retired";
  /** Current decisions that answer the same question differently, and that it does not supersede. */
  conflicts: Decision[];
}

function folderOf({ options }: Store): SharedFolder {
  if (options.workspace) return openSharedFolder(options.workspace.root, "decisions");
  throw new WaymarkError("usage", "Sharing needs a workspace.", { hint: "Pass one to openDecisions." });
}

function toDocument(decision: Decision, replaces: string[]): SharedDocument {
  const { id, at, title, context, chosen, rationale, maker, reported, files, supersedes, source } = decision;
  const choices = decision.choices.map((choice) =>
    choice.pros.length + choice.cons.length > 0 ? choice : choice.text,
  );
  const anchors = decision.anchors.filter(({ kind }) => kind !== "command");
  // The source's name may be a path on this machine.
  const origin = source?.status;
  return {
    id,
    replaces,
    fields: { at, title, maker, reported, choices, chosen, rationale, files, anchors, supersedes, origin },
    text: context,
  };
}

/** The content of a file, checked as strictly as a new decision, or `undefined` if it withdraws one. */
function fromDocument({ id, fields, text }: SharedDocument): DecisionContent | undefined {
  if (!id.startsWith("d")) throw new WaymarkError("corrupt", "its id is not a decision's");
  if (fields.status === "retired") return undefined;
  const source = fields.origin === undefined ? undefined : { ref: "shared", status: fields.origin };
  const content = toContent({ reported: true, ...fields, context: text, source } as DecisionContent, 1);
  return { ...content, anchors: content.anchors.filter(({ kind }) => kind !== "command") };
}

function noteRevisions(store: Store, id: string, revisions: string[]): void {
  store.log.append({ type: "shared", decision: id, revisions, parents: store.after(id) });
}

export function publish(store: Store, ids: readonly string[]): Published[] {
  const folder = folderOf(store);
  const decisions = new Set(ids.map(store.find));
  const latest = latestRevisions(folder.read().files);
  return [...decisions].map((decision) => {
    const { id } = decision;
    const known = store.state().revisions.get(id) ?? [];
    const present = latest.find((file) => file.id === id && known.includes(file.revision));
    const document = toDocument(decision, present ? [...new Set(known)] : []);
    const anchorsOf = ({ fields }: SharedDocument): string => JSON.stringify(fields.anchors ?? []);
    if (present && anchorsOf(present) === anchorsOf(document)) return { id, file: present.name, written: false };
    const file = folder.write(document);
    noteRevisions(store, id, [file.revision]);
    return { id, file: file.name, written: true };
  });
}

/** Deletes a decision's files, and leaves one with no text that withdraws it for the team. */
export function withdraw(store: Store, { id, shared }: Decision): string[] {
  if (!shared || !store.options.workspace) return [];
  const folder = folderOf(store);
  const removed = folder.remove(id);
  const replaces = [...new Set(store.state().revisions.get(id))];
  if (removed.length > 0)
    folder.write({ id, replaces, fields: { status: "retired" }, text: "This decision was withdrawn." });
  return removed;
}

function isNew(store: Store, { id, revision, fields }: SharedFile): boolean {
  const { decisions, forgotten, revisions } = store.state();
  if (forgotten.has(id) || revisions.get(id)?.includes(revision)) return false;
  return decisions.has(id) || fields.status !== "retired";
}

export function findArrivals(store: Store): SharedFiles {
  return folderOf(store).arrivals((file) => isNew(store, file), fromDocument);
}

function conflictsOf(store: Store, id: string): Decision[] {
  const { decisions } = store.state();
  const decision = decisions.get(id);
  if (decision?.status !== "current") return [];
  const others = [...decisions.values()].filter((other) => other.id !== id && other.status === "current");
  const forks = others.filter(
    (other) =>
      other.supersedes.some((earlier) => decision.supersedes.includes(earlier)) &&
      chosenOf(other).text !== chosenOf(decision).text,
  );
  return [...new Set([...forks, ...precedentsOf(decision, others).reverses])];
}

export function accept(store: Store, files: readonly SharedFile[]): Accepted[] {
  const taken = files
    .map((file) => ({ file, content: fromDocument(file) }))
    .flatMap(({ file, content }): Array<Omit<Accepted, "conflicts">> => {
      const { id, name } = file;
      if (!isNew(store, file)) return [];
      const outcome = !content ? "retired" : store.state().decisions.has(id) ? "updated" : "added";
      if (content) store.log.append({ type: "recorded", decision: id, content, parents: store.after(id) });
      else forget(store, id);
      noteRevisions(store, id, [...file.replaces, file.revision]);
      return [{ id, file: name, outcome }];
    });
  // Judged once all are in, since a later file may supersede an earlier one. Each pair is reported once.
  return taken.map((item, at) => {
    const later = taken.slice(at + 1).map(({ id }) => id);
    return { ...item, conflicts: conflictsOf(store, item.id).filter(({ id }) => !later.includes(id)) };
  });
}
