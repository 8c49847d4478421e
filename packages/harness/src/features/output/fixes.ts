import { clip, describeError } from "@x/core";
import type { Fix } from "@x/ctx-store";
import type { WiredLibraries } from "../../libraries/libraries.ts";

export const fixTag = (fingerprint: string): string => `fix-${fingerprint}`;

/** The claim of a record in force that is linked to this failure or cites its runs. */
export async function lessonFor(
  libraries: WiredLibraries,
  { fingerprint, failure, pass }: Fix,
): Promise<string | undefined> {
  if (!libraries.has("memory")) return undefined;
  const { items } = (await libraries.memory()).list({ status: ["active"] });
  const linked = items.filter(
    ({ tags, evidence }) =>
      tags.includes(fixTag(fingerprint)) || evidence.some(({ ref }) => ref === failure || ref === pass),
  );
  // Our own proposal only repeats the observation, so anyone's explanation is better.
  return (linked.find(({ provenance }) => provenance.channel !== "consolidation") ?? linked[0])?.claim;
}

/** Proposes a fix that has been seen twice as a `failure_shield`. Gives the notice for the person, if there is one. */
export async function proposeRepeatedFix(libraries: WiredLibraries, fix: Fix | undefined): Promise<string | undefined> {
  if (!fix || fix.flaky || fix.times < 2 || !libraries.has("memory")) return undefined;
  // Captures are all that stands behind it, so it waits for a person in every review mode.
  const memory = await libraries.strictMemory();
  const files = fix.files.slice(0, 5).join(", ");
  const { outcome, record } = memory.propose(
    {
      claim: `When \`${clip(fix.command, 80)}\` fails with "${clip(fix.cause, 200)}", look at ${files}: it has passed after changes there.`,
      kind: "failure_shield",
      tags: [fixTag(fix.fingerprint)],
      evidence: [
        {
          kind: "capture",
          ref: fix.failure,
          command: fix.command,
          status: "FAIL",
          excerpt: fix.cause,
          at: fix.failedAt,
        },
      ],
      importKey: fixTag(fix.fingerprint),
    },
    { channel: "consolidation", ref: `the same fix, seen ${fix.times} times` },
  );
  return outcome === "waiting"
    ? `The same fix has now been seen twice. It waits in the memory inbox as ${record?.id.slice(0, 8)}.`
    : undefined;
}

/** Proposes a fix that a run has just shown for the second time. The command has run, so a fault is only a notice. */
export async function followUpFix(
  libraries: WiredLibraries,
  fix: Fix | undefined,
  notify = libraries.notify,
): Promise<void> {
  const notice = await proposeRepeatedFix(libraries, fix).catch(describeError);
  if (notice) notify(notice);
}
