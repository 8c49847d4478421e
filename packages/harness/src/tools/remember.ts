import { WaymarkError } from "@x/core";
import type { Outcome } from "@x/memory-governance";
import * as z from "zod/mini";
import { anchorsToOffer, proposeClaim } from "../features/memory/remember.ts";
import { FOR_TOOLS } from "../features/wording.ts";
import { maybe, tool } from "./tool.ts";

const KINDS = [
  "preference",
  "knowledge",
  "failure_shield",
  "workflow",
  "instruction",
  "correction",
  "project_state",
  "limitation",
] as const;

/** The claim, and whether it is only a daily note. `note` is a flag, or the claim under the name that other tools use. */
function readNote(claim: string | undefined, note: boolean | string | undefined): { text: string; isDaily: boolean } {
  const isFlag = typeof note !== "string" || note === "true" || note === "false";
  if (!isFlag && claim && claim !== note)
    throw new WaymarkError("usage", "Give the text as claim or as note, not both.");
  const text = isFlag ? claim : note;
  if (text === undefined) throw new WaymarkError("usage", "Give the claim to remember.");
  return { text, isDaily: String(note) === "true" };
}

/** What the model can say about the records that stand beside its claim. */
function askAboutNearest({ outcome, record, conflicts, similar }: Outcome): string {
  const isOpen = record?.status === "candidate" && record.supersedes.length === 0 && outcome !== "dropped";
  if (!isOpen || conflicts.length + similar.length === 0) return "";
  return "If it replaces one of these, or says the same, call again with supersedes or sameAs and that id.";
}

export const remember = tool({
  name: "waymark_remember",
  description: "Propose a lasting fact or rule; a person reviews it. Give a user's rule in their exact sentence.",
  brief: "{claim, when[]}: a rule or fact for later tasks; give a user's rule in their exact words",
  synonyms: {
    claim: ["text", "fact", "content", "rule", "memory"],
    kind: ["type"],
    supersedes: ["replaces"],
    when: ["keywords", "appliesWhen"],
  },
  needs: ["memory"],
  uses: ["libraries", "task", "host", "state", "notify", "memory", "userMessages"],
  charge: "injected",
  input: () => ({
    claim: maybe.text(),
    kind: z.optional(z.enum(KINDS)),
    scope: z.optional(z.enum(["project", "branch", "global"])),
    paths: maybe.texts("Globs it applies to"),
    when: maybe.texts("Words that should recall it"),
    commands: maybe.texts("Commands it applies to"),
    forbidCommands: maybe.texts("Commands it stops"),
    forbidWrites: maybe.texts("Globs"),
    forbidDeletes: maybe.texts("Globs"),
    forbidReads: maybe.texts("Globs"),
    before: maybe.texts("Commands that need checks passed, or ask"),
    checks: maybe.texts(),
    ask: maybe.flag(),
    topic: maybe.text(),
    tags: maybe.texts(),
    ruleType: maybe.text(),
    confidence: maybe.number(),
    quote: maybe.text("The user's words"),
    capture: maybe.text("Evidence: ID or ID:10-20"),
    anchor: maybe.text("FILE::ITEM it rests on"),
    supersedes: maybe.text(),
    sameAs: maybe.text(),
    note: maybe.flagOrText("true: unreviewed, for a few days. Text: the claim"),
  }),
  async run({ claim, note, ...request }, caller) {
    const { text, isDaily } = readNote(claim, note);
    if (isDaily) {
      const memory = await caller.memory();
      const { id } = memory.note(text, { task: caller.task });
      return `Noted for a few days as ${id.slice(0, 8)}, unreviewed.`;
    }
    const { renderOutcome } = await import("@x/memory-governance");
    const outcome = await proposeClaim(caller, { ...request, claim: text });
    const offered = await anchorsToOffer(caller.libraries, outcome);
    const targets = offered.map(({ target }) => target).join(", ");
    const anchorAdvice = targets && `It has no anchor, so it will not notice edits. One could be: ${targets}`;
    return [renderOutcome(outcome, FOR_TOOLS), askAboutNearest(outcome), anchorAdvice].filter(Boolean).join("\n");
  },
});
