import { oneLine } from "@x/core/internal";
import { isForbiddingHeading } from "../english/questions.ts";
import { claimKey } from "../record/content.ts";
import type { MemoryRecord, Source } from "../record/record.ts";
import type { Step } from "../review/plan.ts";
import type { BlockEdits } from "./block.ts";
import { unescapeMarkdown } from "./pages.ts";

const ENTRY = /^(.*) \\?\[(m\w{7})\\?\](.*)$/;

/** A block's edits as steps for review: a changed line rewords its record, a new one adds, and a deleted one retires. */
export function stepsFromEdits(
  { written, missing }: BlockEdits,
  records: ReadonlyMap<string, MemoryRecord>,
  file: string,
): Step[] {
  const source: Source = { channel: "projection", ref: file };
  const deleted = new Set(missing);
  const steps = written.map((entry): Step => {
    const text = unescapeMarkdown(entry.replace(/^(?:[-*+]|#+)\s+/, ""));
    const [, before = text, id = "", after = ""] = ENTRY.exec(text) ?? [];
    const record = records.get(id);
    deleted.delete(id);
    // Our own notes follow the id in brackets. They are part of the edit only if nothing else on the line is.
    const ours = /^ \(.*\)$/.test(after) && before !== oneLine(record?.claim ?? "");
    const proposal = { claim: ours ? before : before + after };
    return record ? { action: "merge", record: record.id, proposal, source } : { action: "add", proposal, source };
  });
  const reason = `its line was deleted from ${file}`;
  const retired = [...deleted].flatMap((id) => records.get(id)?.id ?? []);
  return [...steps, ...retired.map((record): Step => ({ action: "retire", record, reason, source }))];
}

const MAX_NOTES = 100;

/** Each list item or paragraph outside a block, as a step for review. */
export function stepsFromNotes(outside: string, file: string): Step[] {
  const prose = outside.replace(/<!--[\s\S]*?(?:-->|$)|^---\n[\s\S]*?\n---\n/g, "").replace(/^#+ .*$/gm, "\n$&\n");
  const claims: string[] = [];
  let heading = "";
  for (const entry of prose.split(/\n\s*\n(?!\s*```)|\n(?=(?:[-*+]|\d+[.)])\s)/).map(oneLine)) {
    const text = entry.replace(/^(?:[-*+]|\d+[.)]|#+)\s+/, "");
    if (/^#+ /.test(entry) || text.endsWith(":")) heading = text.replace(/:$/, "");
    else if (/\p{L}/u.test(text)) claims.push(isForbiddingHeading(heading) ? `${heading}: ${text}` : text);
  }
  return claims.slice(-MAX_NOTES).map((claim) => ({
    action: "add",
    proposal: { claim, importKey: JSON.stringify([claimKey(claim), "project", null]) },
    source: { channel: "projection", ref: file },
  }));
}
