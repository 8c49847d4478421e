import { DAY_MS, isAnchoredIn, WaymarkError } from "@x/core/internal";
import { isLive, KINDS, type Kind, type MemoryRecord, type Scope, STATUSES, type Status } from "../record/record.ts";
import { describeScope, holdsOn, matchesPath } from "../record/scope.ts";

/** Narrows a list or a recall. With no `status`, only records in force on this branch pass. */
export interface Filter {
  status?: readonly Status[];
  kind?: readonly Kind[];
  level?: Scope["level"];
  topic?: string;
  tag?: string;
  ruleType?: string;
  /** Only records whose path scope or anchors name this file, given from the root with `/`. */
  file?: string;
  /** Only records changed at or after this time. */
  since?: Date;
  /** Also records that are scoped to other branches. */
  anyBranch?: boolean;
}

const RULES: readonly Kind[] = ["instruction", "workflow", "preference", "correction"];

const PHRASES: Record<string, (now: Date) => Filter> = {
  "project rules": () => ({ level: "project", kind: RULES }),
  "global rules": () => ({ level: "global", kind: RULES }),
  rules: () => ({ kind: RULES }),
  "recent corrections": (now) => ({ kind: ["correction"], since: new Date(now.getTime() - 14 * DAY_MS) }),
  corrections: () => ({ kind: ["correction"] }),
  preferences: () => ({ kind: ["preference"] }),
  limitations: () => ({ kind: ["limitation"] }),
  "project state": () => ({ kind: ["project_state"] }),
  "failure shields": () => ({ kind: ["failure_shield"] }),
  "daily notes": () => ({ status: ["unreviewed"] }),
  contested: () => ({ status: ["contested"] }),
  stale: () => ({ status: ["stale"] }),
};

/** The filter that a query names, as in "project rules", "contested" or "topic:testing", and the words that remain. */
export function parseQuery(query: string, now: Date): { words: string; filter: Filter } {
  const text = query.trim();
  const topic = /^topic:\s*(.+)$/i.exec(text)?.[1];
  if (topic) return { words: "", filter: { topic } };
  // "stale cache" asks about caches, so a phrase is a filter only alone or before "about", "on", "for" or a colon.
  const [, phrase = "", words = ""] =
    /^([a-z]+(?: [a-z]+)??)(?: (?:records|memories))?(?:(?::| about | on | for )(.*))?$/is.exec(text) ?? [];
  const named = Object.hasOwn(PHRASES, phrase.toLowerCase()) ? PHRASES[phrase.toLowerCase()] : undefined;
  const ambiguous = words && !phrase.includes(" ") && !text.includes(":");
  return named && !ambiguous ? { words, filter: named(now) } : { words: text, filter: {} };
}

/** Throws `usage` for a kind, status or level that does not exist, which would otherwise match nothing in silence. */
export function checkFilter({ kind = [], status = [], level }: Filter): void {
  const sets = [
    ["kind", kind, KINDS],
    ["status", status, STATUSES],
    ["scope", level ? [level] : [], ["global", "project", "branch"]],
  ] as Array<[string, readonly string[], readonly string[]]>;
  for (const [name, given, known] of sets) {
    const wrong = given.find((value) => !known.includes(value));
    if (wrong !== undefined)
      throw new WaymarkError("usage", `"${wrong}" is not a ${name}. Choose from: ${known.join(", ")}.`);
  }
}

/** Whether a record's path scope or anchors name a file. */
export function isTiedTo({ scope, anchors }: MemoryRecord, file: string): boolean {
  return isAnchoredIn(anchors, file) || matchesPath(scope.paths ?? [], file);
}

/** Why a record does not pass, if it does not. */
export function exclusion(record: MemoryRecord, filter: Filter, branch: string | undefined): string | undefined {
  const { status, kind, level, topic, tag, ruleType, file, since, anyBranch } = filter;
  if (status ? !status.includes(record.status) : !isLive(record) && record.status !== "unreviewed") {
    return record.status === "candidate" ? "it waits in the inbox" : `it is ${record.status}`;
  }
  if (!anyBranch && !holdsOn(record.scope, branch))
    return `it holds on ${describeScope({ ...record.scope, paths: undefined })} only`;
  const passes =
    (!kind || kind.includes(record.kind)) &&
    (!level || record.scope.level === level) &&
    (!topic || record.topic === topic.normalize("NFC").toLowerCase()) &&
    (!tag || record.tags.includes(tag)) &&
    (!ruleType || record.ruleType === ruleType) &&
    (!since || Date.parse(record.updatedAt) >= since.getTime()) &&
    (!file || isTiedTo(record, file));
  return passes ? undefined : "the filter leaves it out";
}
