import { fitText, WaymarkError } from "@x/core";
import * as z from "zod/mini";
import { block } from "../lifecycle/block.ts";
import { maybe, tool } from "./tool.ts";

export const memory = tool({
  name: "waymark_memory",
  description: "Manage memory. forget and contest only ask a person, and need id and reason.",
  needs: ["memory"],
  charge: "injected",
  input: {
    action: z.enum(["list", "stats", "export", "forget", "contest"]),
    id: maybe.text(),
    reason: maybe.text(),
  },
  async run({ action, id, reason }, { wiring, task }) {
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
    if (!id || !reason) throw new WaymarkError("usage", `${action} needs the record's id and a reason.`);
    const source = { channel: "agent", conversation: task } as const;
    if (action === "forget") return library.renderOutcome(store.askToForget(id, reason, source));
    return `${store.contest(id, reason, source).id.slice(0, 8)} is marked as contested, and waits in the inbox for a person.`;
  },
});
