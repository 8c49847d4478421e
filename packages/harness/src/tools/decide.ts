import { parseTarget } from "@x/core";
import * as z from "zod/mini";
import { recordDecision } from "../features/decisions.ts";
import { maybe, tool } from "./tool.ts";

export const decide = tool({
  name: "waymark_decide",
  description:
    "Record a choice between two or more real alternatives, so that its reason is kept. chosen counts from 1.",
  brief: "{context, choices[], chosen (from 1), rationale}: when choosing among real alternatives",
  synonyms: {
    context: ["question", "title"],
    choices: ["options", "alternatives"],
    chosen: ["decision"],
    rationale: ["reason", "why"],
  },
  needs: ["decisions"],
  uses: ["libraries", "state", "host"],
  charge: "injected",
  input: () => ({
    context: z.string(),
    choices: z.array(z.string()),
    chosen: z.number(),
    rationale: maybe.text(),
    byUser: maybe.flag(),
    files: maybe.texts("FILE or FILE::ITEM"),
    supersedes: maybe.text(),
  }),
  async run({ byUser, files = [], supersedes, ...decision }, caller) {
    const { renderRecorded } = await import("@x/decisions");
    const recorded = await recordDecision(caller, {
      ...decision,
      maker: byUser ? "human" : "agent",
      files: files.map((target) => parseTarget(target).path),
      anchors: files.filter((target) => parseTarget(target).item),
      supersedes: supersedes ? [supersedes] : [],
    });
    // A host that reports nothing does not show us the edits that implement it.
    const isUnseen = recorded.anchors.length > 0 && !caller.host.reportsCuts && caller.libraries.has("memory");
    const advice = isUnseen ? "\nOnce it is implemented, call waymark_memory with action anchor and this id." : "";
    return renderRecorded(recorded) + advice;
  },
});
