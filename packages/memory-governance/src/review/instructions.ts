// What the project's own instruction files already tell an agent.
import { statSync } from "node:fs";
import { confine, readIfPresent } from "@x/core/internal";
import { type Gist, gistOf, relate } from "../english/relation.ts";
import { readRequest } from "../english/request.ts";
import { sentencesOf } from "../english/sentences.ts";
import { isSameClaim } from "../record/content.ts";
import type { MemoryRecord } from "../record/record.ts";

function readInstructions(root: string | undefined, name: string): string {
  try {
    const file = root && confine(root, name);
    return (file && statSync(file).size < 1 << 20 && readIfPresent(file)) || "";
  } catch {
    // Without the file a repeat reaches the inbox, which loses nothing.
    return "";
  }
}

/** Tells whether a file at the root has every sentence of a claim; with `loosely`, in nearly the same words. */
export function instructionsTest(
  root: string | undefined,
  name = "AGENTS.md",
): (claim: string, loosely?: boolean) => boolean {
  let said: Array<{ sentence: string; gist: Gist }> | undefined;
  function has(sentence: string, loosely: boolean): boolean {
    said ??= sentencesOf(readInstructions(root, name).replace(/^#.*$/gm, "")).map((one) => ({
      sentence: one,
      gist: gistOf(one),
    }));
    if (said.length === 0) return false;
    const gist = gistOf(sentence);
    return said.some((other) => {
      const relation = relate(gist, other.gist);
      return (
        relation === "repeats" ||
        (loosely && relation === "resembles") ||
        (!relation && isSameClaim(sentence, other.sentence))
      );
    });
  }
  return (claim, loosely = false) => sentencesOf(claim).every((sentence) => has(sentence, loosely));
}

/** Tells whether a candidate is the user's rule for an instruction file, which now has it. */
export function writtenDownTest(root: string | undefined): (candidate: MemoryRecord) => boolean {
  const tests = new Map<string, ReturnType<typeof instructionsTest>>();
  return ({ status, provenance, evidence, claim, corrects }) => {
    if (status !== "candidate" || provenance.channel !== "user" || corrects) return false;
    const meantFor = evidence.flatMap(({ excerpt }) => readRequest(excerpt)?.meantFor ?? [])[0];
    const name = meantFor ?? "AGENTS.md";
    const test = tests.get(name) ?? instructionsTest(root, name);
    tests.set(name, test);
    return test(claim, meantFor !== undefined);
  };
}
