import type { Bounded } from "@x/core";
import type { Filter, Memory, MemoryRecord } from "@x/memory-governance";

const LIMIT = 40;

/** The records in force, or those that a filter names: a kind, scope, topic, tag or rule type, or else words to search for. */
export async function listRecords(memory: Memory, given: string | undefined): Promise<Bounded<MemoryRecord>> {
  if (!given?.trim()) return memory.list({ limit: LIMIT });
  const { KINDS } = await import("@x/memory-governance");
  const name = given.trim().replace(/^(?:kind|type|scope|tag|rule.?type):\s*/i, "");
  const kind = KINDS.filter((known) => known === name.toLowerCase().replace(/[ -]/g, "_"));
  if (kind.length > 0) return memory.list({ kind, limit: LIMIT });
  if (name === "global" || name === "project" || name === "branch") return memory.list({ level: name, limit: LIMIT });
  const filters: Filter[] = [{ topic: name }, { tag: name }, { ruleType: name }];
  const labelled = filters.map((filter) => memory.list({ ...filter, limit: LIMIT }));
  return labelled.find(({ items }) => items.length > 0) ?? memory.recall(name, { limit: LIMIT });
}
