// Release 20be96c kept a loop's edits and state in one JSON file of the home. Such a conversation goes on as it was.
import { join } from "node:path";
import { fileState, hashOf } from "@x/core/internal";
import type { ConversationState } from "../conversation/state.ts";
import type { Branch } from "./branch.ts";
import type { Entry } from "./history.ts";
import type { Edits } from "./record.ts";

interface Saved {
  overlay: { seen: number; last?: string; added: Array<[after: number, text: string]>; cutAt: number };
  system?: string;
  state: ConversationState;
}

function fingerprint({ parts }: Entry): string {
  return hashOf(parts.map((part) => (part.role === "tool" ? part.callId : part.text)).join("\n"), 12);
}

/** Starts an empty record from that file, if there is one. Its edits are taken only if the history still fits them. */
export function takeOlderRecord(branch: Branch, entries: readonly Entry[], home: string, id: string): void {
  const saved = fileState<Saved>(join(home, "conversations"), `${id} loop`).read();
  if (!saved?.overlay) return;
  const { seen, last, added, cutAt } = saved.overlay;
  branch.state = { ...saved.state, ...branch.state };
  branch.system = saved.system;
  const lastSeen = entries[seen - 1];
  if (!lastSeen || fingerprint(lastSeen) !== last) return;
  for (const [after, text] of added) {
    const edits: Edits = after === cutAt && cutAt > 0 ? { cut: { at: cutAt, summary: text } } : { added: text };
    branch.edit(after, edits);
    branch.saveRequest(entries.slice(0, after), edits);
  }
  branch.saveRequest(entries.slice(0, seen), {});
}
