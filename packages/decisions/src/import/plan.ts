import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type DocumentReader, openDocumentReader, parseMarkdown } from "@x/core/documents";
import { hashOf, isInside } from "@x/core/internal";
import type { ImportedDecision } from "../record/decision.ts";
import { wasNeverTaken } from "../record/status.ts";
import type { Store } from "../record/store.ts";
import { fitted } from "./fit.ts";
import { readMadr } from "./madr.ts";
import { readNygard } from "./nygard.ts";
import { readPira } from "./pira.ts";
import type { Draft, ImportPlan } from "./types.ts";

const FOLDERS = [
  "docs/decisions",
  "docs/adr",
  "docs/adrs",
  "doc/adr",
  "doc/decisions",
  "docs/architecture/decisions",
  "docs/architecture/adr",
  "architecture-decision-records",
  "adr",
];
const NUMBERED = /^(?:(?:[a-z]+-)?adr[-_]?(?:[a-z]+-)*)?(\d+)[-_.]/i;
const DATED = /^\d{4}-\d\d-/;
const NOT_A_RECORD =
  /^(?:readme|index|(?:\w+-adr-)?(?:adr-)?(?:\d+[-_])?(?:m?adr[-_])?template(?:[-_](?:bare|minimal))*)\.md$/i;

type Found = { draft: Draft; file: string; ref: string };

function readFile(files: DocumentReader, file: string): Found[] {
  const warn = (problem: string, line?: number): void => files.report(file, problem, line);
  if (file.endsWith(".piradec")) {
    warn("PIRA's own records are not read; import what `pira_dec show ID --json` prints");
    return [];
  }
  const text = files.text(file) ?? "";
  if (!/\.(?:md|markdown)$/i.test(file)) {
    const refOf = (draft: Draft): string => `PIRA ${draft.id ?? hashOf(JSON.stringify(draft), 12)}`;
    return readPira(text, warn).map((draft) => ({ draft, file, ref: refOf(draft) }));
  }
  const document = parseMarkdown(text);
  const draft =
    readMadr(document, warn) ??
    readNygard(document, warn, /^\d{3}|adr[-_]?\w*-?\d/i.test(basename(file)) && !DATED.test(basename(file)));
  if (!draft) return [];
  const context = draft.context || basename(file);
  return [{ draft: fitted({ ...draft, context }, warn), file, ref: files.name(file) }];
}

function readFolder(files: DocumentReader, folder: string, depth: number, names = /./): Found[] {
  const paths = files.list(folder, names).filter((path) => !NOT_A_RECORD.test(basename(path)));
  const records = paths.filter((path) => /\.(?:md|markdown|jsonl?|piradec)$/i.test(path));
  const read = records.map((file) => ({ file, found: readFile(files, file) }));
  const here = read.flatMap(({ found }) => found);
  for (const { file, found } of here.length > 0 ? read : []) {
    if (found.length === 0 && NUMBERED.test(basename(file)) && files.text(file) !== undefined)
      files.report(file, 'it has no "Decision" or "Decision Outcome" section, so it was not imported');
  }
  for (const file of paths.filter((path) => /\.(?:rst|adoc)$/i.test(path) && NUMBERED.test(basename(path)))) {
    files.report(file, "only records in Markdown are read");
  }
  const below = depth > 0 ? paths.filter((path) => files.kindOf(path) === "folder") : [];
  return [...here, ...below.flatMap((path) => readFolder(files, path, depth - 1))];
}

/** The records in a project's usual folders, where they may be sorted into subfolders. */
function discover(files: DocumentReader, root: string): Found[] {
  const named = files.text(join(root, ".adr-dir"))?.trim();
  const folders = [...(named ? [named] : []), ...FOLDERS].map((folder) => resolve(root, folder));
  if (folders.some((folder) => !isInside(root, folder)))
    files.report(join(root, ".adr-dir"), "it names a folder outside the workspace, which is read only if you name it");
  return folders.filter((folder) => isInside(root, folder)).flatMap((folder) => readFolder(files, folder, 1));
}

function readPath(files: DocumentReader, path: string): Found[] {
  if (files.kindOf(path) !== "folder") return readFile(files, path);
  const usual = discover(files, path);
  if (usual.length > 0) return usual;
  // A repository's other top files are its guides and settings.
  if (files.kindOf(join(path, ".git"))) return readFolder(files, path, 0, NUMBERED);
  return readFolder(files, path, /^adrs?$|decision|^architecture$/i.test(basename(path)) ? 1 : 0);
}

/** Gives each record its key and its links. A record that has changed is a new decision, and supersedes the old one. */
function link(store: Store, files: DocumentReader, found: readonly Found[]): ImportedDecision[] {
  const { decisions } = store.state();
  const stored = [...decisions.values()];
  const keyOf = ({ ref, draft }: Found): string => `${ref} ${hashOf(JSON.stringify(draft), 24)}`;
  const numberOf = (file: string): number => Number(NUMBERED.exec(basename(file))?.[1]);
  function refOf({ file, ref }: Found, target: string): string | undefined {
    if (ref.startsWith("PIRA ")) return `PIRA ${target}`;
    if (!/^\d+$/.test(target)) return files.name(resolve(dirname(file), target));
    // Numbers can repeat, and then the link means nothing sure.
    const [only, second] = files.list(dirname(file), NUMBERED).filter((other) => numberOf(other) === Number(target));
    return only && !second ? files.name(only) : undefined;
  }
  const byRef = new Map(found.map((one) => [one.ref, one]));
  const replaces = new Map(found.map((one) => [one.ref, one.draft.supersedes.map((target) => refOf(one, target))]));
  for (const one of found) {
    for (const target of one.draft.supersededBy) replaces.get(refOf(one, target) ?? "")?.push(one.ref);
  }
  const root = store.options.workspace?.root;
  const wasMovedTo = (old: string, ref: string): boolean =>
    root !== undefined && basename(old) === basename(ref) && !existsSync(resolve(root, old));
  const latest = (ref: string | undefined): string[] =>
    stored
      .filter(({ source, supersededBy }) => {
        const isRevised = supersededBy.some((id) => decisions.get(id)?.source?.ref === ref);
        return ref && source && (source.ref === ref || wasMovedTo(source.ref, ref)) && !isRevised;
      })
      .map(({ id }) => id);
  // An export of ours names decisions by their ids, and those may still be here.
  const keyOrId = (one: Found): string => (decisions.has(one.draft.id ?? "") ? (one.draft.id as string) : keyOf(one));
  return [...byRef.values()].map((one) => {
    const { id: _, status, supersededBy: __, ...draft } = one.draft;
    const others = (wasNeverTaken(status) ? [] : (replaces.get(one.ref) ?? [])).flatMap((ref) => {
      const other = byRef.get(ref ?? "");
      return other ? [keyOrId(other)] : latest(ref);
    });
    const supersedes = [...latest(one.ref), ...others];
    return { ...draft, importKey: keyOrId(one), supersedes, source: { ref: one.ref, status } };
  });
}

export function planImport(store: Store, paths: readonly string[]): ImportPlan {
  const { root, cwd } = store.options.workspace ?? { root: process.cwd(), cwd: process.cwd() };
  const confined = openDocumentReader({ root, confined: true });
  const free = openDocumentReader({ root, confined: false });
  const named = paths.map((given) => {
    const path = resolve(cwd, given);
    if (!free.kindOf(path)) return [];
    const real = realpathSync.native(path);
    return readPath(isInside(root, real) ? confined : free, real);
  });
  const decisions = link(store, free, paths.length > 0 ? named.flat() : discover(confined, root));
  return {
    decisions,
    problems: [...confined.problems, ...free.problems],
    unrecognised: paths.filter((_, at) => named[at]?.length === 0),
  };
}
