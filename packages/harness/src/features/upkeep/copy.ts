import { copiedFrom } from "@x/core/internal";
import type { WiredLibraries } from "../../libraries/libraries.ts";

/** How a person decides what a copied repository's state is. */
export const COPY_CHOICES =
  "Run `waymark state share` to use one state for both, `waymark state split` to start from a copy of it, or `waymark state split --empty` to start empty.";

const told = new WeakSet<WiredLibraries>();

/** Says that the repository is a copy for which nobody has chosen yet, or gives `undefined`. */
export function describeCopy({ workspace }: WiredLibraries): string | undefined {
  const original = copiedFrom(workspace);
  if (!original) return undefined;
  return `This repository is a copy of ${original.root ?? "one that is gone"}, whose memory and decisions are not used here until you choose.`;
}

/** Tells the person of that, once for each process. */
export function tellOfCopy(libraries: WiredLibraries, notify = libraries.notify): void {
  if (told.has(libraries)) return;
  told.add(libraries);
  const copy = describeCopy(libraries);
  if (copy) notify(`${copy} ${COPY_CHOICES}`);
}
