import { basename, join, resolve } from "node:path";
import { type DocumentReader, type Entry, openDocumentReader, parseEntries } from "@x/core/documents";
import { clip, isInside, oneLine, plural } from "@x/core/internal";
import { claimKey, MAX_LIST } from "../record/content.ts";
import type { Proposal } from "../record/record.ts";
import { readByAllTest } from "../review/instructions.ts";
import type { Store } from "../store/store.ts";
import { addNotes, readMarkdown } from "./notes.ts";
import { type Places, placesOf, realOrGiven } from "./places.ts";
import type { Format, Reading } from "./reading.ts";
import { FORMATS } from "./sources/index.ts";
import type { ImportOptions, ImportPlan, ImportSource } from "./types.ts";

type Found = { format: Format; path: string };

function entriesOf(files: DocumentReader, file: string): Entry[] {
  const { entries, badLines } = parseEntries(files.text(file) ?? "");
  const [first, ...others] = badLines;
  const rest = others.length > 0 ? `, nor are ${plural(others.length, "later line")}` : "";
  if (first && entries.length === 0)
    files.report(file, "it is neither valid JSON nor JSONL, and may have been cut short");
  else if (first) files.report(file, `this line is not a whole JSON object${rest}`, first);
  return entries;
}

/** Labels are cut to fit, so that a claim is never refused for its trimmings. The key goes by meaning, not by place. */
function fitted({ topic, tags, evidence, ...proposal }: Proposal): Proposal {
  const label = (text: string): string => clip(oneLine(text), 120);
  const { level = "project", branch, paths = [] } = proposal.scope ?? {};
  return {
    ...proposal,
    topic: label(topic ?? "") || undefined,
    tags: tags?.map(label).filter(Boolean).slice(0, MAX_LIST),
    evidence: evidence?.slice(0, MAX_LIST),
    importKey: JSON.stringify([claimKey(proposal.claim), level, branch, ...paths]),
  };
}

/** The keys of the claims that the project's own AGENTS.md would give. */
function inAgentsFile(reading: Reading): Set<string> {
  const file = join(reading.places.root, "AGENTS.md");
  const keys = new Set<string>();
  const collecting: Reading = { ...reading, add: (_file, _line, { claim }) => void keys.add(claimKey(claim)) };
  if (reading.files.kindOf(file) === "file") addNotes(collecting, file, readMarkdown(reading, file)?.blocks ?? []);
  return keys;
}

function read(
  { format, path }: Found,
  plan: ImportPlan,
  given: Pick<Reading, "files" | "places" | "now">,
  isReadByAll: (claim: string) => boolean,
): ImportSource {
  const { files } = given;
  const source: ImportSource = { name: format.name, path: files.name(path), claims: 0, skipped: {}, unmappedKeys: [] };
  const unmapped = new Set<string>();
  let known: Set<string> | undefined;
  // Beside a CLAUDE.md, Claude Code does not read AGENTS.md, so the claim is still needed.
  const isAgentsFileHidden = (claim: string): boolean => hasClaudeFile && !isReadByAll(claim);
  const hasClaudeFile = files.kindOf(join(given.places.root, "CLAUDE.md")) === "file";
  const reading: Reading = {
    ...given,
    entries: (file) => entriesOf(files, file),
    add(file, line, proposal) {
      known ??= inAgentsFile(reading);
      const isAgentsFile = basename(file) === "AGENTS.md" && isInside(given.places.root, file);
      const isInAgentsFile = isAgentsFile || known.has(claimKey(proposal.claim));
      if (isInAgentsFile && !isAgentsFileHidden(proposal.claim)) return reading.skip("AGENTS.md already says so");
      source.claims++;
      plan.claims.push({ ref: `${files.name(file)}:${line}`, proposal: fitted(proposal) });
    },
    skip(reason, count = 1) {
      if (count > 0) source.skipped[reason] = (source.skipped[reason] ?? 0) + count;
    },
    unmapped(keys) {
      for (const key of keys) unmapped.add(key);
    },
  };
  format.read(path, reading);
  return { ...source, unmappedKeys: [...unmapped].sort() };
}

function discover(places: Places, files: DocumentReader): Found[] {
  return FORMATS.flatMap((format) =>
    [...new Set(format.locate(places, files))].filter(files.kindOf).map((path) => ({ format, path })),
  );
}

/** The store at a path, or else those in their usual places below it, as in a project's or a program's folder. */
function identify(path: string, places: Places, files: DocumentReader): Found[] {
  const kind = files.kindOf(path);
  const text = kind === "file" ? files.text(path) : undefined;
  if (kind !== "folder" && text === undefined) return [];
  const format = FORMATS.find((one) => one.recognises(path, text, files));
  if (format) return [{ format, path }];
  if (text !== undefined) {
    if (!text.trim()) files.report(path, "it is empty");
    else if (/\.jsonl?$/i.test(path)) entriesOf(files, path);
    return [];
  }
  const below = discover({ ...places, root: path, cwd: path, folders: [path, ...places.folders] }, files);
  return below.filter((found) => isInside(path, found.path));
}

export function planImport(store: Store, options: ImportOptions): ImportPlan {
  const workspace = store.options.workspace;
  const now = store.now();
  const { root, cwd } = workspace ?? { root: process.cwd(), cwd: process.cwd() };
  const { paths = [] } = options;
  const isReadByAll = readByAllTest({ workspace });
  const confined = openDocumentReader({ root, confined: true });
  const free = openDocumentReader({ root, confined: false });
  const places = placesOf(workspace, options, confined);
  const plan: ImportPlan = { sources: [], claims: [], problems: [], unrecognised: [] };
  if (paths.length === 0) {
    const sources = discover(places, confined).map((found) =>
      read(found, plan, { files: confined, places, now }, isReadByAll),
    );
    plan.sources = sources.filter(
      ({ claims, skipped, unmappedKeys }) => claims + Object.keys(skipped).length + unmappedKeys.length > 0,
    );
  }
  for (const given of paths) {
    const path = realOrGiven(resolve(cwd, given));
    // Naming a folder of the repository does not vouch for the links in it.
    const files = isInside(root, path) ? confined : free;
    const found = identify(path, places, files);
    if (found.length === 0) plan.unrecognised.push(given);
    plan.sources.push(...found.map((one) => read(one, plan, { files, places, now }, isReadByAll)));
  }
  return { ...plan, problems: [...confined.problems, ...free.problems] };
}
