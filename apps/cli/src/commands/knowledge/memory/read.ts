import { plural, WaymarkError } from "@x/core/internal";
import { exportJsonl, exportMarkdown, renderList, renderRecall, renderRecord, renderStats } from "@x/memory-governance";
import { budgetFor } from "../../../framework/budget.ts";
import { command } from "../../../framework/command.ts";
import { FORCE, saveOutputs } from "../../../framework/output-file.ts";
import { FILTER, filterOf } from "./flags.ts";
import { withUntrusted } from "./untrusted.ts";

export const recall = command({
  summary: "Search records and daily notes",
  effect: "reads",
  usage: "QUERY",
  arity: [1, Number.POSITIVE_INFINITY],
  details: 'A query may also be a filter: "project rules", "recent corrections", "contested" or "topic:NAME".',
  example: 'waymark memory recall "release checks" --explain',
  list: true,
  options: { explain: { help: "Show matched terms, score parts, evidence and near misses" }, ...FILTER },
  async run(call) {
    const options = { ...filterOf(call), limit: call.limit(10), explain: call.flags.explain };
    const data = await (await call.libraries.memory()).recall(call.args.join(" "), options);
    return { data, text: await withUntrusted(call, renderRecall(data, budgetFor(call))) };
  },
});

export const context = command({
  summary: "Print what a new conversation is given",
  effect: "reads",
  example: "waymark memory context --budget 2048",
  options: {
    budget: { value: "BYTES", number: true, help: "From 256 to 25000; 4096 by default" },
    task: { effect: "writes", value: "NAME", help: "Add this task's daily notes" },
  },
  async run(call) {
    const data = await (await call.libraries.memory()).context(call.flags);
    return { data, text: data.text };
  },
});

export const list = command({
  summary: "List records, newest first",
  effect: "reads",
  example: "waymark memory list --kind correction --since 7d",
  list: true,
  options: FILTER,
  async run(call) {
    const data = (await call.libraries.memory()).list({ ...filterOf(call), limit: call.limit(50) });
    return { data, text: await withUntrusted(call, renderList(data, budgetFor(call))) };
  },
});

export const show = command({
  summary: "Show a record with its evidence and whole history",
  effect: "reads",
  usage: "ID",
  arity: [1, 1],
  example: "waymark memory show m3f9k2ab",
  async run(call) {
    const data = await (await call.libraries.memory()).show(call.args[0] as string);
    return { data, text: renderRecord(data) };
  },
});

export const stats = command({
  summary: "Count records, notes and what waits",
  effect: "reads",
  example: "waymark memory stats",
  async run(call) {
    const data = await (await call.libraries.memory()).stats();
    return { data, text: await withUntrusted(call, renderStats(data)) };
  },
});

export const exportRecords = command({
  summary: "Write the records as Markdown or JSONL",
  effect: "reads",
  example: "waymark memory export --output memory.jsonl",
  options: {
    format: { value: "FORMAT", help: "markdown or jsonl; by default the output's ending decides, or else markdown" },
    output: { effect: "writes", value: "FILE", short: "o", help: "Write here instead of to stdout" },
    ...FORCE,
    ...FILTER,
  },
  async run(call) {
    const { output, format = /\.jsonl?$/i.test(output ?? "") ? "jsonl" : "markdown" } = call.flags;
    if (!["jsonl", "markdown", "md"].includes(format))
      throw new WaymarkError("usage", `--format takes markdown or jsonl, not "${format}".`);
    const data = (await call.libraries.memory()).list({ ...filterOf(call), anyBranch: true });
    const records = data.items.toReversed();
    const text = format === "jsonl" ? exportJsonl(records) : exportMarkdown(records);
    if (output === undefined) return { data, text, verbatim: true };
    saveOutputs(call, "memory export", [{ path: output, content: text }], { isPrivate: true });
    return {
      data: { output, format, count: data.items.length },
      text: `Wrote ${plural(data.items.length, "record")} to ${output}.`,
    };
  },
});
