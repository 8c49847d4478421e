import { fitText, WaymarkError } from "@x/core";
import * as z from "zod/mini";
import { block } from "../features/block.ts";
import { reanchorDecision } from "../features/decisions.ts";
import { tellPerson } from "../features/memory/learning.ts";
import { listRecords } from "../features/memory/listing.ts";
import { FOR_TOOLS } from "../features/wording.ts";
import { maybe, tool } from "./tool.ts";

export const memory = tool({
  name: "waymark_memory",
  description:
    "Manage memory. forget and contest only ask a person, and need id and reason. anchor: a decision still holds.",
  brief: "{action: list|forget|contest}",
  synonyms: { filter: ["query", "search", "kind", "type", "topic", "tag", "ruleType", "scope"] },
  needs: ["memory"],
  uses: ["libraries", "task", "host", "state", "notify"],
  charge: "injected",
  input: () => ({
    action: z.enum(["list", "stats", "export", "consolidate", "forget", "contest", "anchor"]),
    filter: maybe.text("For list: words, a kind or topic:NAME"),
    id: maybe.text(),
    reason: maybe.text(),
  }),
  async run({ action, filter, id, reason }, caller, { signal }) {
    const { exportMarkdown, renderList, renderOutcome, renderStats } = await import("@x/memory-governance");
    const store = await caller.libraries.memory();
    if (action === "stats") return renderStats(await store.stats());
    if (action === "list") {
      const list = await listRecords(store, filter);
      const { omitted: waiting } = await store.inbox({ limit: 0 });
      const lines = [renderList(list, { budget: 6144, more: "waymark_recall finds them" })];
      if (waiting > 0) lines.push(`Not in force until a person reviews them: ${waiting} in the inbox.`);
      return block("memory", lines.join("\n"));
    }
    if (action === "export") {
      const markdown = exportMarkdown(store.list().items, { escaped: false });
      return block("memory", fitText(markdown, 16 << 10, "waymark_recall finds the rest"));
    }
    if (action === "consolidate") {
      const { consolidate } = await import("../features/learning/consolidation.ts");
      const { text, steps, outcomes } = await consolidate(caller.libraries, { signal });
      const added = outcomes.filter(({ outcome }, at) => outcome === "saved" && steps[at]?.action === "add");
      for (const outcome of added) await tellPerson(caller, outcome);
      return block("memory", text);
    }
    if (action === "anchor") {
      if (!id) throw new WaymarkError("usage", "anchor needs a decision's id.");
      const { renderDecisionLine } = await import("@x/decisions");
      return block("decisions", renderDecisionLine(await reanchorDecision(caller.libraries, id)));
    }
    if (!id || !reason) throw new WaymarkError("usage", `${action} needs the record's id and a reason.`);
    const source = { channel: "agent", conversation: caller.task } as const;
    if (action === "forget") {
      const outcome = store.askToForget(id, reason, source);
      await tellPerson(caller, outcome);
      return renderOutcome(outcome, FOR_TOOLS);
    }
    const record = store.contest(id, reason, source);
    return `${record.id.slice(0, 8)} is marked as contested, and waits in the inbox for a person.`;
  },
});
