import { bound, clip, formatAge, oneLine } from "@x/core/internal";
import { consolidate as learn } from "@x/harness/internal";
import { renderConsolidation } from "@x/memory-governance";
import { budgetFor } from "../../../framework/budget.ts";
import { command } from "../../../framework/command.ts";

export const consolidate = command({
  summary: "Learn from this repository's past conversations",
  effect: "writes",
  details: "It finds the rules that you stated, sets them against the records, and sends the plan through review.",
  example: "waymark memory consolidate --dry-run",
  list: true,
  options: { "dry-run": { effect: "reads", help: "Show the plan and write nothing" } },
  async run(call) {
    const { text: _, ...result } = await learn(call.libraries, { dryRun: call.flags["dry-run"] });
    const { steps, outcomes, ...report } = result;
    const items = outcomes.map(({ outcome, record, reasons }, at) => ({
      action: steps[at]?.action,
      outcome,
      id: (!report.dryRun && record?.id) || null,
      claim: record?.claim ?? null,
      status: record?.status ?? outcome,
      reasons,
    }));
    return { data: { ...report, ...bound(items, call.limit(50)) }, text: renderConsolidation(result, budgetFor(call)) };
  },
});

export const raw = command({
  summary: "List what was captured of each conversation, newest first",
  effect: "reads",
  example: "waymark memory raw",
  list: true,
  async run(call) {
    const data = bound((await call.libraries.memory()).rawMemories(), call.limit(20));
    const lines = data.items.map(
      ({ at, counts, task }) =>
        `${formatAge(at, new Date())}, ${counts.user} from the user: ${clip(oneLine(task), 160)}`,
    );
    if (data.omitted > 0) lines.push(`[${data.omitted} more; add --all to see them]`);
    return { data, text: lines.join("\n") || "No conversation has been captured." };
  },
});
