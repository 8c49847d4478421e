import type { EventDraft, LogEvent } from "@x/core";
import {
  CHANNELS,
  type Channel,
  type Content,
  type Evidence,
  type Provenance,
  STATUSES,
  type Status,
} from "../record/record.ts";
import { contentFault, isText, isTime, listOf, oneOf, optional } from "../record/shape.ts";

/** One step in a record's history, as it is stored. */
export type MemoryEvent = LogEvent & { record: string; by: Channel } & (
    | {
        type: "created";
        status: Status;
        content: Content;
        source?: Omit<Provenance, "channel">;
        reasons?: string[];
        supersedes?: string[];
        corrects?: string;
        importKey?: string;
      }
    | { type: "revised"; changes: Partial<Content> }
    | { type: "marked"; status: Status; reason?: string; successor?: string }
    | { type: "reinforced"; evidence: Evidence[] }
    | { type: "deferred"; until: string }
    | { type: "requested"; action: "retire" | "forget"; reason: string }
    | { type: "dismissed" }
    | { type: "undone"; events: string[] }
    | { type: "imported"; importKey: string }
    | { type: "shared"; revisions: string[]; digest?: string }
    | { type: "purged"; keys: string[]; fingerprints?: string[] }
  );

/** An event before the store gives it an id, a time and parents. */
export type Change = EventDraft<MemoryEvent>;

const texts = listOf(isText);
const maybeTexts = optional(texts);
const maybeText = optional(isText);
const isStatus = oneOf(STATUSES);
const isChannel = oneOf(CHANNELS);
const unless = (sound: boolean, fault: string): string | undefined => (sound ? undefined : fault);

/** What is wrong with a stored event, if anything. */
export function eventFault(event: Record<string, unknown>): string | undefined {
  if (!isText(event.record) || !isChannel(event.by)) return "no record or channel";
  switch (event.type) {
    case "created": {
      const source = Object.values(event.source ?? {}).every(isText);
      const links = maybeTexts(event.reasons) && maybeTexts(event.supersedes) && maybeText(event.corrects);
      return contentFault(event.content, false) ?? unless(isStatus(event.status) && links && source, "no valid status");
    }
    case "revised":
      return contentFault(event.changes, true);
    case "marked":
      return unless(isStatus(event.status) && maybeText(event.reason) && maybeText(event.successor), "no valid status");
    case "reinforced":
      return contentFault({ evidence: event.evidence ?? null }, true);
    case "deferred":
      return unless(isTime(event.until), "no valid date");
    case "requested":
      return unless(oneOf(["retire", "forget"])(event.action) && isText(event.reason), "no action or reason");
    // The harness marks a tenant's log as its own.
    case "owned":
    case "dismissed":
      return undefined;
    case "undone":
      return unless(texts(event.events), "no events");
    case "imported":
      return unless(isText(event.importKey), "no import key");
    case "shared":
      return unless(texts(event.revisions), "no revisions");
    case "purged":
      return unless(texts(event.keys) && maybeTexts(event.fingerprints), "no keys");
    default:
      return "unknown type of event";
  }
}
