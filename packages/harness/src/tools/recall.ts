import { fitLines } from "@x/core";
import * as z from "zod/mini";
import { block } from "../features/block.ts";
import { recallById, recallByWords } from "../features/recall.ts";
import { asksAboutLastTime, lastTime } from "../features/task/last-time.ts";
import { tool } from "./tool.ts";

const BUDGET = 4096;

export const recall = tool({
  name: "waymark_recall",
  description:
    'Search memory, decisions, the notebook and past conversations. "last time" sums up the last one. An id as the query gives that entry whole.',
  brief: '{query}: was this decided, learnt or done before? "last time" sums up the last conversation',
  synonyms: { query: ["search", "text", "q", "id", "question"] },
  needs: ["memory", "decisions", "sessions"],
  uses: ["id", "libraries", "task", "notebook", "state", "host", "attempt"],
  readOnly: true,
  charge: "injected",
  input: () => ({ query: z.string() }),
  async run({ query }, caller) {
    const whole = await recallById(caller, query);
    if (whole) return block("recall", whole);
    const found = await recallByWords(caller, query);
    const { items: rows, omitted } = fitLines(found.items, BUDGET);
    const past = asksAboutLastTime(query) && (await caller.attempt(() => lastTime(caller)));
    if (past) rows.unshift(past);
    const left = found.omitted + omitted;
    if (left > 0) rows.push(`[${left} more; use narrower words]`);
    for (const { part, cause } of found.faults) rows.push(`[${part} could not be searched: ${cause}]`);
    return rows.length > 0 ? block("recall", rows.join("\n")) : "Nothing is remembered about that.";
  },
});
