import type { Wiring } from "../libraries.ts";

/** A decision or a rule that is tied to a file, on one line of plain text. */
export interface Settled {
  id: string;
  line: string;
}

/** What has been settled about these files, which are named from the root. */
export async function settledAbout(wiring: Wiring, files: readonly string[]): Promise<Settled[]> {
  const found = new Map<string, string>();
  for (const file of files) {
    for (const decision of wiring.has("decisions") ? (await wiring.decisions()).forFile(file) : []) {
      found.set(decision.id, `${file}: decided: ${(await import("@x/decisions")).decisionLine(decision)}`);
    }
    for (const record of wiring.has("memory") ? (await wiring.memory()).forFile(file) : []) {
      found.set(record.id, `${file}: ${(await import("@x/memory-governance")).recordLine(record)}`);
    }
  }
  return [...found].map(([id, line]) => ({ id, line }));
}
