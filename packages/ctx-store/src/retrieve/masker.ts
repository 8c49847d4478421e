import { createMasker, type Masker } from "@x/core/internal";
import type { Stored } from "../store/record.ts";

/** The masker for a capture, by where its text came from. */
export function maskerOf({ reading, isData, files, paths, secrets, capture }: Stored): Masker {
  const from = reading ? "files" : isData ? "data" : "output";
  return createMasker({ from, files, paths, values: secrets, folders: [capture.root, capture.cwd] });
}

export const maskerFor = (stored: Stored): Masker["mask"] => maskerOf(stored).mask;
