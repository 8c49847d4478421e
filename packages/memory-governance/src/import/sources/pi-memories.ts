import { basename, join } from "node:path";
import { type Fields, parseEntries } from "@x/core/documents";
import { findRules } from "../../english/find-rules.ts";
import { KINDS, type Proposal } from "../../record/record.ts";
import { addNotes, readMarkdown } from "../notes.ts";
import { type Format, OTHER_PROJECTS } from "../reading.ts";

const RAW = "raw_memories.jsonl";

// The extension does not publish its key names, so these are guesses, and every other key is reported.
const STATEMENT = ["content", "text", "memory", "summary"];
const TASK = ["task", "firstUserMessage", "firstMessage", "prompt"];
const FOLDER = ["cwd", "workingDirectory"];
const TIME = ["timestamp", "createdAt", "time", "date"];

/** What a line says that lasts, or `undefined` if it has no text under any key that is known. */
function claimsOf(fields: Fields): Proposal[] | undefined {
  const type = fields.text("type", "kind");
  const id = fields.text("id");
  const at = fields.time(...TIME);
  const statement = fields.text(...STATEMENT);
  const task = fields.text(...TASK);
  const kind = KINDS.find((known) => known === type?.toLowerCase());
  const evidence = task ? [{ kind: "note" as const, excerpt: `From the task: ${task}`, ref: id, at }] : [];
  const details = { tags: fields.texts("tags"), evidence };
  if (statement) return [{ ...details, claim: statement, kind }];
  if (!task) return undefined;
  // A line that was captured by itself holds only what the user asked for that day, which may state a rule.
  return kind && kind !== "workflow"
    ? [{ claim: task, kind, tags: details.tags }]
    : findRules(task).map((rule) => ({ ...details, claim: rule.claim, kind: rule.kind }));
}

export const piMemories: Format = {
  name: "Pi memories",
  locate: ({ userHome }) => [join(userHome, ".pi/memories")],
  recognises: (path, text, files) =>
    text === undefined
      ? files.kindOf(join(path, RAW)) === "file" || /[\\/]\.pi[\\/]memories$/.test(path)
      : basename(path) === RAW ||
        (/\.jsonl?$/i.test(path) &&
          parseEntries(text).entries.some(({ fields }) => fields.text(...STATEMENT, ...TASK))),
  read(path, reading) {
    const file = reading.files.kindOf(path) === "file" ? path : join(path, RAW);
    if (!reading.files.kindOf(file)) {
      const derived = join(path, "MEMORY.md");
      addNotes(reading, derived, readMarkdown(reading, derived)?.blocks ?? []);
    }
    for (const { fields, line } of reading.entries(file)) {
      const claims = claimsOf(fields);
      const folder = fields.text(...FOLDER);
      reading.unmapped(fields.unused());
      if (folder && !reading.places.isOurFolder(folder)) reading.skip(OTHER_PROJECTS);
      else if (!claims) reading.skip("no text under a known key");
      else if (claims.length === 0) reading.skip("only the log of a task");
      else for (const claim of claims) reading.add(file, line, claim);
    }
  },
};
