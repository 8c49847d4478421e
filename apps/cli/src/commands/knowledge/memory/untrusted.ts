import { untrustedLine } from "@x/harness/internal";
import type { Call } from "../../../framework/command.ts";

/** Adds the count of a teammate's files that wait, since the answer leaves their records out. */
export async function withUntrusted({ libraries }: Pick<Call, "libraries">, text: string): Promise<string> {
  return [text, await untrustedLine(libraries)].filter(Boolean).join("\n");
}
