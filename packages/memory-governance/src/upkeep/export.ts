import { sections, unescapeMarkdown } from "../projections/pages.ts";
import type { MemoryRecord } from "../record/record.ts";

/** Records as JSONL: on each line, `{"format": "waymark-memory", "v": 1}` and the fields of one record. */
export function exportJsonl(records: readonly MemoryRecord[]): string {
  return records.map((record) => `${JSON.stringify({ format: "waymark-memory", v: 1, ...record })}\n`).join("");
}

/** Records as Markdown, under a heading for each kind. Evidence is left out. With `escaped: false` the claims are as written, for a reader that renders nothing. */
export function exportMarkdown(records: readonly MemoryRecord[], { escaped = true } = {}): string {
  const markdown = ["# Memory", ...sections(records).map(({ text }) => text), ""].join("\n");
  return escaped ? markdown : unescapeMarkdown(markdown);
}
