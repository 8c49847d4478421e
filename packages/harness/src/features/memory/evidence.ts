import type { Anchor } from "@x/core";
import type { Evidence } from "@x/memory-governance";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { fixTag } from "../output/fixes.ts";

/** What citing a capture adds to a claim. */
export interface Cited {
  evidence: Evidence;
  /** Present if the command passed, so that the claim is marked once the code is edited. */
  anchor?: Anchor;
  /** These link the claim to the failure, so that it comes back as that failure's lesson. */
  tags: string[];
}

/** Pins `ID` or `ID:LINES` as evidence. */
export async function cite(libraries: WiredLibraries, reference: string): Promise<Cited> {
  const [id = "", lines] = reference.split(/:(.+)/);
  const store = await libraries.captures();
  const { capture, status, excerpt, fingerprints } = await store.cite(id, lines);
  return {
    evidence: {
      kind: "capture",
      ref: capture.id,
      command: capture.command,
      status,
      lines,
      excerpt,
      at: capture.endedAt,
    },
    anchor: capture.check && capture.verdict === "pass" ? await store.anchor(capture.id) : undefined,
    tags: fingerprints.slice(0, 3).map(fixTag),
  };
}
