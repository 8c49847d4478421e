import { maskSecrets } from "@x/core";
import type { Stored } from "../store/record.ts";

/** Masks text of a capture. What was read from files goes by their names, so that source is left as it is. */
export function maskerFor({ reading, files = [] }: Stored): (text: string) => string {
  if (reading) return (text) => maskSecrets(text, { files });
  // Files were read beside other commands. A `.env` among them still counts.
  return files.length > 0 ? (text) => maskSecrets(maskSecrets(text, { files })) : (text) => maskSecrets(text);
}
