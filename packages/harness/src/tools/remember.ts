import * as z from "zod/mini";
import { anchorsToOffer, proposeClaim } from "../features/memory/remember.ts";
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

export const remember = tool({
  name: "waymark_remember",
  description: "Propose a lasting fact or rule; a person reviews it. Give a user's rule in their exact sentence.",
  brief: "{claim}: a rule or fact for later tasks; give a user's rule in their exact words",
  synonyms: { claim: ["text", "fact", "content", "rule", "memory"], kind: ["type"] },
  needs: ["memory"],
  uses: ["libraries", "task", "host", "state", "notify", "memory", "userMessages"],
  charge: "injected",
  input: () => ({
    claim: z.string(),
    kind: z.optional(z.enum(KINDS)),
    scope: z.optional(z.enum(["project", "branch", "global"])),
    paths: maybe.texts("Globs it applies to"),
    quote: maybe.text("The user's words"),
    capture: maybe.text("Evidence: ID or ID:10-20"),
    anchor: maybe.text("FILE::ITEM it rests on"),
    supersedes: maybe.text(),
    note: maybe.flag("Unreviewed, for a few days"),
  }),
  async run({ note, ...request }, caller) {
    if (note) {
      const memory = await caller.memory();
      const { id } = memory.note(request.claim, { task: caller.task });
      return `Noted for a few days as ${id.slice(0, 8)}, unreviewed.`;
    }
    const { renderOutcome } = await import("@x/memory-governance");
    const outcome = await proposeClaim(caller, request);
    const offered = await anchorsToOffer(caller.libraries, outcome);
    if (offered.length === 0) return renderOutcome(outcome);
    const targets = offered.map(({ target }) => target).join(", ");
    return `${renderOutcome(outcome)}\nIt has no anchor, so it will not notice edits. One could be: ${targets}`;
  },
});
