import { basename, dirname, join, resolve } from "node:path";
import { type Entry, type Fields, fieldsOf, parseEntries } from "@x/core/documents";
import { isInside } from "@x/core/internal";
import type { Evidence, Kind, Proposal } from "../../record/record.ts";
import { settingsIn } from "../places.ts";
import { type Format, OTHER_PROJECTS, OUT_OF_USE, type Reading } from "../reading.ts";

const KINDS = new Map<string | undefined, Kind>([
  ["workflow", "workflow"],
  ["preference", "preference"],
  ["prefer_pattern", "preference"],
  ["avoid_pattern", "failure_shield"],
  ["correction", "correction"],
  ["architecture", "knowledge"],
  ["instruction", "instruction"],
  ["fact", "knowledge"],
  ["task", "project_state"],
]);
const IN_USE = ["active", "contested", "promoted", "new"];
const RETIRED = ["deprecated", "superseded", "deleted", "tombstoned", "patched", "rejected"];
const LEVELS = ["global", "project", "domain"];

/** What the files beside the records say of them. */
interface Sides {
  deleted: Set<string>;
  evidence: Map<string, Evidence[]>;
}

/** A candidate `cap_x` becomes the record `mem_x`. */
const stem = (id = ""): string => id.replace(/^(?:cap|mem)_/, "");

const statusOf = (fields: Fields): string => fields.text("status")?.toLowerCase() ?? "active";

function sidesOf(tombstones: readonly Fields[], notes: readonly Fields[]): Sides {
  const evidence = new Map<string, Evidence[]>();
  for (const note of notes) {
    const excerpt = note.text("source_excerpt", "source_summary");
    const isSound = (note.text("redaction_status") ?? "none") === "none" && note.text("polarity") !== "contradicts";
    for (const id of excerpt && isSound ? note.texts("related_memory_ids") : []) {
      // Never a quote: the model's own writes are filed there as the user's instructions.
      const item: Evidence = {
        kind: "note",
        excerpt: excerpt ?? "",
        ref: note.text("id"),
        at: note.time("created_at"),
      };
      if (!evidence.get(stem(id))?.push(item)) evidence.set(stem(id), [item]);
    }
  }
  return { evidence, deleted: new Set(tombstones.flatMap((one) => one.texts("deleted_record_id").map(stem))) };
}

function isOutOfUse(fields: Fields, claim: string, { deleted }: Sides, now: Date): boolean {
  return (
    RETIRED.includes(statusOf(fields)) ||
    deleted.has(stem(fields.text("id"))) ||
    claim === "[deleted]" ||
    fields.texts("superseded_by").length + fields.texts("invalidated_by").length > 0 ||
    fields.text("verification_status") === "rejected" ||
    Date.parse(fields.time("valid_to") ?? "") < now.getTime()
  );
}

function evidenceOf(item: unknown): Evidence[] {
  const fields = typeof item === "string" ? fieldsOf({ note: item }) : fieldsOf(item);
  const excerpt = fields.text("note", "ref");
  return excerpt ? [{ kind: "note", excerpt, ref: fields.text("note") && fields.text("ref") }] : [];
}

function proposalOf(fields: Fields, claim: string, isGlobal: boolean, sides: Sides): Proposal {
  const ruleType = fields.text("ruleType");
  const conditions = fields.texts("applies_when");
  const confidence = fields.number("confidence");
  const isContested = statusOf(fields) === "contested";
  return {
    claim: conditions.length > 0 ? `${claim} (Applies when: ${conditions.join("; ")})` : claim,
    kind: KINDS.get(ruleType) ?? KINDS.get(fields.text("memory_kind", "kind")),
    ruleType,
    scope: { level: isGlobal ? "global" : "project" },
    tags: [...fields.texts("tags"), ...fieldsOf(fields.get("scope")).texts("domains")].filter(
      (tag) => !tag.startsWith("supersedes:"),
    ),
    // Under a half, a record is shown as being of low confidence.
    confidence: Math.max(0, Math.min(confidence ?? 0.7, isContested ? 0.4 : 1)),
    exceptions: [...fields.texts("does_not_apply_when"), ...fields.texts("known_exceptions")],
    evidence: [...fields.list("evidence").flatMap(evidenceOf), ...(sides.evidence.get(stem(fields.text("id"))) ?? [])],
  };
}

function readRecords(reading: Reading, file: string, entries: readonly Entry[], sides: Sides): void {
  const { places } = reading;
  for (const { fields, line } of entries) {
    const claim = fields.text("statement", "claim", "text");
    const scope = fieldsOf(fields.get("scope"));
    const level = (scope.text("type", "level") ?? fields.text("scope"))?.toLowerCase();
    const project = level === "project" ? scope.text("project", "key") : fieldsOf(fields.get("source")).text("cwd");
    // A store inside the repository is that repository's, whatever it was called at the time.
    const isOurs = !project || isInside(places.root, file) || places.isOurName(project);
    if (!claim) reading.files.report(file, "this record has no statement", line);
    else if (isOutOfUse(fields, claim, sides, reading.now)) reading.skip(OUT_OF_USE);
    else if (!IN_USE.includes(statusOf(fields)))
      reading.files.report(file, `the status "${statusOf(fields)}" is not known`, line);
    else if (level && !LEVELS.includes(level)) reading.files.report(file, `the scope "${level}" is not known`, line);
    else if (/^l3/i.test(fields.text("layer") ?? "")) reading.skip("meant for one session");
    else if (!isOurs) reading.skip(OTHER_PROJECTS);
    else reading.add(file, line, proposalOf(fields, claim, level === "global", sides));
  }
}

function readStore(reading: Reading, memoryDir: string, recordFiles: readonly string[]): void {
  const { files } = reading;
  const fieldsIn = (name: string): Fields[] => reading.entries(join(memoryDir, name)).map(({ fields }) => fields);
  const tombstones = join(memoryDir, "tombstones.jsonl");
  if (files.kindOf(tombstones) && files.text(tombstones) === undefined) {
    files.report(tombstones, "nothing is imported without it, since it says what was deleted");
    return;
  }
  const sides = sidesOf(fieldsIn("tombstones.jsonl"), fieldsIn("evidence.jsonl"));
  for (const file of recordFiles) {
    const entries = reading.entries(file);
    const bundle = entries.find(({ fields }) => fields.text("format") === "pi-governance");
    if (!bundle) readRecords(reading, file, entries, sides);
    else if ((bundle.fields.number("schema_version") ?? 1) > 1)
      files.report(file, "its schema_version is above 1, which is the newest that this release reads");
    else {
      const part = (name: string): Fields[] => bundle.fields.list(name).map(fieldsOf);
      const records = part("records").map((fields) => ({ fields, line: bundle.line }));
      readRecords(reading, file, records, sidesOf(part("tombstones"), part("evidence")));
    }
  }
}

const isOwn = ({ fields }: Entry): boolean =>
  fields.text("format") === "pi-governance" ||
  Boolean(fields.text("statement", "claim")) ||
  Boolean(fields.text("text") && (fields.get("evidence_refs") || fields.text("id")?.startsWith("cap_")));
const LAYER = /^L\d\..*\.jsonl$/;

export const piPersistentIntelligence: Format = {
  name: "pi-persistent-intelligence",
  locate({ env, root, userHome }, files) {
    if (env.PI_MEMORY_ROOT) return [resolve(env.PI_MEMORY_ROOT)];
    const file = join(root, ".pi/settings.json");
    const [own, older] = ["pi-persistent-intelligence", "pi-pi"].map((name) =>
      fieldsOf(settingsIn(files, file).get(name)).text("localPath"),
    );
    const local = own ? resolve(root, own) : older && resolve(root, older, "pi-memory");
    if (!local) return [join(userHome, ".pi/agent/pi-memory")];
    if (isInside(root, local)) return [local];
    files.report(file, `its localPath, ${local}, is outside the workspace, and is read only if you name it`);
    return [];
  },
  recognises: (path, text, files) =>
    text === undefined
      ? [path, join(path, "memory")].some(
          (dir) => files.list(dir, LAYER).length + files.list(join(dir, "projects"), /\.jsonl$/).length > 0,
        ) || files.kindOf(join(path, "inbox/captured.jsonl")) === "file"
      : LAYER.test(basename(path)) || (!/\.md$/i.test(path) && parseEntries(text).entries.some(isOwn)),
  read(path, reading) {
    const { files } = reading;
    if (files.kindOf(path) === "file") {
      const dir = dirname(path);
      const above = dirname(dirname(path));
      const memoryDir = basename(dir) === "projects" ? above : basename(dir) === "inbox" ? join(above, "memory") : dir;
      readStore(reading, memoryDir, [path]);
      return;
    }
    const isMemoryDir = files.list(path, /^(?:L\d\..*\.jsonl|projects)$/).length > 0;
    const memoryDir = isMemoryDir ? path : join(path, "memory");
    const projects = files.list(join(memoryDir, "projects"), /\.jsonl$/);
    readStore(reading, memoryDir, [...files.list(memoryDir, LAYER), ...projects, join(path, "inbox/captured.jsonl")]);
    reading.skip("daily logs, which are not reviewed memory", files.list(join(path, "daily"), /\.md$/).length);
  },
};
