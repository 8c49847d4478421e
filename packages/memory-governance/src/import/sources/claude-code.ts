import { basename, dirname, join, resolve } from "node:path";
import { type Block, fieldsOf, parseMarkdown } from "@x/core/documents";
import { byteLength } from "@x/core/internal";
import type { Kind } from "../../record/record.ts";
import { addNotes, joinBlocks, readMarkdown, WHOLE_BYTES } from "../notes.ts";
import { settingsIn } from "../places.ts";
import { type Format, filesAt, type Reading, topicOfFile } from "../reading.ts";

const KINDS = new Map<string | undefined, Kind>([
  ["user", "preference"],
  ["feedback", "correction"],
  ["project", "project_state"],
  ["reference", "knowledge"],
]);
const INDEX_LINE = /^\[([^\]\n]{1,200})\]\((?:\.\/)?([^)/\\:\n]{1,200}\.md)\)\s*[—–:-]*\s*(.*)$/s;

const indexLine = ({ type, text }: Block): string[] | null => (type === "item" ? INDEX_LINE.exec(text) : null);

function isOwn(text: string): boolean {
  const { frontMatter, blocks } = parseMarkdown(text);
  const type = frontMatter.get("type", "metadata", "description");
  return Boolean(frontMatter.get("name") && type) || blocks.some(indexLine);
}

/** Reads one file, and gives the files beside it that it is an index of. */
function readFile(reading: Reading, file: string): string[] {
  const { frontMatter, blocks: all } = readMarkdown(reading, file) ?? { frontMatter: fieldsOf({}), blocks: [] };
  const linked: string[] = [];
  const blocks = all.flatMap((block) => {
    const [, title, name, hook] = indexLine(block) ?? [];
    if (!name) return [block];
    const target = join(dirname(file), name.replaceAll("%20", " "));
    // With its file gone, the line is all that is left of that memory.
    if (reading.files.kindOf(target) !== "file") return [{ ...block, text: hook ? `${title}: ${hook}` : `${title}` }];
    linked.push(target);
    return [];
  });
  const type = frontMatter.text("type") ?? fieldsOf(frontMatter.get("metadata")).text("type");
  const description = frontMatter.text("description");
  const details = {
    kind: KINDS.get(type?.toLowerCase()),
    tags: frontMatter.texts("name"),
    evidence: description ? [{ kind: "note" as const, excerpt: description }] : [],
  };
  const isTitle = ({ type, under }: Block, at: number): boolean =>
    at === 0 && type === "heading" && under[0]?.level === 1;
  const body = blocks.filter((block, at) => !isTitle(block, at));
  const whole = joinBlocks(body.length === 1 ? body.map((block) => ({ ...block, type: "paragraph" })) : body);
  const claim = whole || description;
  // A file with front matter is one memory, unless it has grown into a page of them.
  if ((type || description) && claim && byteLength(claim) <= WHOLE_BYTES)
    reading.add(file, body[0]?.line ?? 1, { ...details, claim });
  else {
    const topic = topicOfFile(file);
    addNotes(reading, file, blocks, { ...details, topic });
  }
  return linked;
}

export const claudeCode: Format = {
  name: "Claude Code",
  locate({ env, userHome, folders, expand }, files) {
    const base = resolve(env.CLAUDE_CONFIG_DIR || join(userHome, ".claude"));
    const moved = settingsIn(files, join(base, "settings.json")).texts("autoMemoryDirectory").map(expand);
    const slug = (folder: string): string => folder.replace(/[^a-zA-Z0-9]/g, "-");
    return [...moved, ...folders.map((folder) => join(base, "projects", slug(folder), "memory"))];
  },
  recognises: (path, text, files) =>
    text === undefined
      ? (basename(path) === "memory" || files.kindOf(join(path, "MEMORY.md")) === "file") &&
        !files.kindOf(join(path, ".git")) &&
        files.list(path, /\.md$/i).some((file) => isOwn(files.text(file) ?? ""))
      : /\.md$/i.test(path) && isOwn(text),
  read(path, reading) {
    const files = new Set(filesAt(reading, path));
    for (const file of files) for (const linked of readFile(reading, file)) files.add(linked);
  },
};
