// A record's status, and the records that it replaces or is replaced by.
import { oneLine } from "@x/core/internal";
import { STATUS_WORDS } from "../record/status.ts";

const LINK = /\[[^\]\n]{0,300}\]\(([^)\s#]{1,300})[^)\n]{0,100}\)|\bADR[- ]?#?(\d+)/gi;
const MARK = "\ufffc";
// A relation names the links that follow it directly. One further on, as in "; limits are in ADR 7", is a reference.
const RELATION = new RegExp(
  `(?<!\\b(?:partly|partially|part|be|not|never) )\\b(super[sc]edes|replaces|(?:super[sc]eded|replaced) by):? (?:the )?((?:${MARK}\\d+${MARK}(?: \\([^()]{0,200}\\))?(?:,? and |, | & )?)+)(,? (?:in part|partly|partially))?`,
  "gi",
);
const DATE = "(?:\\d[\\d/.-]+\\d|\\w+ \\d\\d?,? \\d{4}|\\d\\d? \\w+ \\d{4})";
// "Rejected." and "Rejected on 2024-01-02" are a status. "Rejected alternatives are below" is prose.
const STATUS_LINE = new RegExp(
  `^\\W*(?:${DATE}\\W+)?((?:(?:partly|partially) )?(?:${STATUS_WORDS})(?:$|\\s*[^\\w\\s]| (?:by|on|in|at|as|for|with|since|${DATE})\\b).*)`,
  "i",
);
const LATER_SUPERSEDED = /(?<=[.,;] (?:(?:now|later|since|then|but|and) )*)super[sc]eded by .*/i;

export const unlinked = (text: string): string => text.replace(/\[([^\]\n]{0,300})\]\([^)\n]{0,400}\)/g, "$1");

/** The files or numbers of the records that these lines say are wholly superseded, and of those that supersede. */
export function relationsIn(lines: readonly string[]): { supersedes: string[]; supersededBy: string[] } {
  const targets: string[] = [];
  const text = lines
    .join("\n")
    .replace(LINK, (_, file, number) => `${MARK}${targets.push(file ?? number) - 1}${MARK}`)
    .replace(/[*_]/g, "");
  const found = { supersedes: [] as string[], supersededBy: [] as string[] };
  for (const [, relation = "", links = "", inPart] of text.matchAll(RELATION)) {
    const list = /by$/i.test(relation) ? found.supersededBy : found.supersedes;
    const marks = inPart ? [] : [...links.matchAll(new RegExp(`${MARK}(\\d+)${MARK}`, "g"))];
    list.push(...marks.flatMap(([, at]) => targets[Number(at)] ?? []));
  }
  return found;
}

/** The present status: the last that is stated, or else the first line. Quoted guidance and templates say nothing. */
export function statusIn(text: string): string | undefined {
  const lines = unlinked(text)
    .replace(/[*_`]/g, "")
    // Lines that were not parted by a blank one have been joined.
    .replace(new RegExp(` (?=${DATE}\\W+(?:${STATUS_WORDS})\\b)`, "gi"), "\n")
    .split(/\n|(?<!ly) (?=Super[sc]eded by )/)
    .map((line) => line.slice(0, 1000).trim())
    .filter((line) => line && !/^>|^[{[].*\|.*[}\]]$/.test(line));
  const stated = lines.flatMap((line) => STATUS_LINE.exec(line)?.[1] ?? []).at(-1);
  const status = stated ?? lines.find((line) => !/^(?:super[sc]edes|amend)/i.test(line));
  return status && oneLine(LATER_SUPERSEDED.exec(status)?.[0] ?? status).slice(0, 200);
}
