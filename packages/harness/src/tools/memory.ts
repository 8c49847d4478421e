import { fitText, WaymarkError } from "@x/core";
import * as z from "zod/mini";
import { consolidate } from "../joins/consolidation.ts";
import { block } from "../lifecycle/block.ts";
import { tellPerson } from "../lifecycle/learn.ts";
import { maybe, tool } from "./tool.ts";

export const memory = tool({
  name: "waymark_memory",
  description: "Manage memory. forget and contest only ask a person, and need id and reason.",
  needs: ["memory"],
  charge: "injected",
  input: () => ({
    action: z.enum(["list", "stats", "export", "consolidate", "forget", "contest"]),
    id: maybe.text(),
    reason: maybe.text(),
  }),
  async run({ action, id, reason }, session, { signal }) {
    const { wiring, task } = session;
    const [store, library] = [await wiring.memory(), await import("@x/memory-governance")];
    if (action === "stats") return library.renderStats(await store.stats());
    if (action === "list")
      return block(
        "memory",
        library.renderList(store.list({ limit: 40 }), { budget: 6144, more: "waymark_recall finds them" }),
      );
    if (action === "export") {
      return block(
        "memory",
        fitText(library.exportMarkdown(store.list().items), 16 << 10, "the user can run `waymark memory export`"),
      );
    }
    if (action === "consolidate") {
      const { text, steps, outcomes } = await consolidate(wiring, { signal });
      const added = outcomes.filter(({ outcome }, at) => outcome === "saved" && steps[at]?.action === "add");
      for (const outcome of added) await tellPerson(session, outcome);
      return block("memory", text);
    }
    if (!id || !reason) throw new WaymarkError("usage", `${action} needs the record's id and a reason.`);
    const source = { channel: "agent", conversation: task } as const;
    if (action === "forget") return library.renderOutcome(store.askToForget(id, reason, source));
    return `${store.contest(id, reason, source).id.slice(0, 8)} is marked as contested, and waits in the inbox for a person.`;
  },
});
