import { type Passages, passagesFrom } from "@x/core/internal";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { mayHold } from "../../libraries/stored.ts";

/** The text of purged records, which a conversation that was given it earlier must not send or store again. */
export async function purgedText(libraries: WiredLibraries, since?: string): Promise<Passages> {
  try {
    if (mayHold(libraries, "memory")) return (await libraries.memory()).purgedText({ since });
  } catch {
    // A memory that cannot be read is reported by whoever needs its records.
  }
  return passagesFrom([]);
}
