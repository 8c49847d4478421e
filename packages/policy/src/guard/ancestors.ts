import { dirname } from "node:path";
import { isInside } from "@x/core/internal";
import type { Confinement } from "./sandbox.ts";

/** The writable folders above a protected one, outermost first. Renaming one would carry the protected folder away. */
export function movableAncestors({ temp, protect }: Confinement): string[] {
  const found = new Set<string>();
  for (const path of protect) {
    for (let at = dirname(path); at !== dirname(at); at = dirname(at)) {
      if (temp.some((dir) => dir !== at && isInside(dir, at))) found.add(at);
    }
  }
  return [...found].sort();
}
