// What the project's own instruction files already tell an agent.
import { type Gist, gistOf, mayAgree, relate } from "../english/relation.ts";
import { readRequest } from "../english/request.ts";
import { sentencesOf } from "../english/sentences.ts";
import type { MemoryOptions } from "../options.ts";
import { claimKey, isSameClaim } from "../record/content.ts";
import type { MemoryRecord } from "../record/record.ts";
import { READ_BY, readInstructionFile } from "./instruction-files.ts";

type Test = (claim: string, loosely?: boolean) => boolean;

/** Tells whether a text has every sentence of a claim; with `loosely`, in nearly the same words. */
function textTest(read: () => string): Test {
  let said: Array<{ sentence: string; gist: Gist; key: string }> | undefined;
  function has(sentence: string, loosely: boolean): boolean {
    said ??= sentencesOf(read().replace(/^#.*$/gm, "")).map((one) => ({
      sentence: one,
      gist: gistOf(one),
      key: claimKey(one),
    }));
    if (said.length === 0) return false;
    const gist = gistOf(sentence);
    const key = claimKey(sentence);
    return said.some((other) => {
      // Every record meets every sentence here, and nearly all pairs have nothing in common.
      if (other.key !== key && !mayAgree(gist, other.gist)) return false;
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

type Reader = Pick<MemoryOptions, "workspace" | "host">;

function hostTest({ workspace, host = "" }: Reader): Test {
  const read = Object.hasOwn(READ_BY, host) ? READ_BY[host] : undefined;
  return workspace && read ? textTest(() => read(workspace.root)) : () => false;
}

/** Tells whether this memory's host already reads a record in its own instruction files. */
export function alreadyReadTest(reader: Reader): (record: MemoryRecord) => boolean {
  const isRead = hostTest(reader);
  // A doubt or an exception is news, even where the claim is not.
  return ({ claim, status, exceptions }) => status === "active" && exceptions.length === 0 && isRead(claim);
}

/** Tells whether every host reads a claim in its instruction files, so that storing it would add nothing. */
export function readByAllTest({ workspace, host }: Reader): (claim: string) => boolean {
  if (host === "custom") return () => false;
  const tests = Object.keys(READ_BY).map((each) => hostTest({ workspace, host: each }));
  return (claim) => tests.every((isRead) => isRead(claim));
}

/** Tells whether a candidate is the user's rule for an instruction file, which now has it. */
export function writtenDownTest(reader: Reader): (candidate: MemoryRecord) => boolean {
  const root = reader.workspace?.root;
  const isReadByAll = readByAllTest(reader);
  return ({ status, provenance, evidence, claim, corrects }) => {
    if (!root || status !== "candidate" || provenance.channel !== "user" || corrects) return false;
    const [meantFor] = evidence.flatMap(({ excerpt }) => readRequest(excerpt)?.meantFor ?? []);
    return meantFor ? textTest(() => readInstructionFile(root, meantFor))(claim, true) : isReadByAll(claim);
  };
}
