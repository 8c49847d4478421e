import { clip, oneLine, plural } from "@x/core/internal";
import { type MemoryRecord, shortId } from "../record/record.ts";
import type { Purge, PurgePlan } from "../upkeep/purge.ts";
import type { MemoryStats } from "../upkeep/stats.ts";

const counts = (tally: Record<string, number>): string =>
  Object.entries(tally)
    .slice(0, 12)
    .map(([name, count]) => `${count} ${name}`)
    .join(", ") || "none";

/** The size and state of a memory, in a few lines. */
export function renderStats(stats: MemoryStats): string {
  return [
    `${plural(stats.records, "record")} in force, ${stats.inbox} in the inbox, ${plural(stats.notes, "daily note")}`,
    `By status: ${counts(stats.byStatus)}`,
    `By kind: ${counts(stats.byKind)}`,
    `By scope: ${counts(stats.byScope)}`,
    `${plural(stats.topics, "topic")}, ${stats.anchored} anchored, ${stats.shared} shared`,
    ...(stats.dir ? [`Kept in ${stats.dir}`] : []),
  ].join("\n");
}

/** All that a purge would erase, for the question that comes before it. */
export function renderPurgePlan({ record, others, quotedBy }: PurgePlan): string {
  const line = ({ id, status, claim }: MemoryRecord): string =>
    `- ${shortId(id)} (${status === "unreviewed" ? "note" : status}): ${clip(oneLine(claim), 300)}`;
  return [
    "This erases, with their history:",
    ...[record, ...others].map(line),
    ...(quotedBy.length > 0 ? ["These stay, and lose their quotation of it:", ...quotedBy.map(line)] : []),
    "Its words are also taken out of decisions, notebooks, handoffs, conversations and the backups in the home.",
    "A capture or a raw memory that holds them is deleted.",
  ].join("\n");
}

/** What a purge removed, and where copies may remain. */
export function renderPurge({ purged, sharedFiles, otherFiles, remaining }: Purge): string {
  return [
    `Purged ${purged.map(shortId).join(", ")} from the history, inbox, notes and projections.`,
    ...(otherFiles.length > 0 ? [`Changed or deleted ${plural(otherFiles.length, "other file")} of Waymark's.`] : []),
    ...(sharedFiles.length > 0
      ? [`Deleted ${plural(sharedFiles.length, "file")} in .waymark/shared/; commit that.`]
      : []),
    "Copies may remain in:",
    ...remaining.map((place) => `- ${place}`),
  ].join("\n");
}
