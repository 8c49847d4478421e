import { bound, clip, fitText, knownAgent, oneLine, plural } from "@x/core/internal";
import type { ImportsPlan, ImportsResult } from "@x/harness";
import { applyImports, IMPORT_FORMATS, planImports, previewDecisions } from "@x/harness/internal";
import { type Import, renderImport } from "@x/memory-governance";
import { budgetFor } from "../../../framework/budget.ts";
import { type Call, command } from "../../../framework/command.ts";
import { confirmPerson, onTerminal } from "../../../framework/person.ts";

type Results = ImportsResult["decisions"];
type Row = { outcome: Results[number]["outcome"]; id: string | null; ref: string; context: string; reason?: string };

function rowsOf({ decisions: { decisions } }: ImportsPlan, results: Results): Row[] {
  return results.map(({ outcome, id = null, reason }, at) => {
    const { source, title, context = "" } = decisions[at] ?? {};
    const shown = outcome === "refused" ? "" : clip(oneLine(title ?? context), 120);
    return { outcome, id, ref: source?.ref ?? "", context: shown, reason };
  });
}

function decisionLines(rows: readonly Row[]): string[] {
  return rows
    .filter(({ outcome }) => outcome !== "duplicate")
    .map(({ ref, context, reason }) =>
      oneLine(reason ? `- ${ref} was not imported: ${reason}` : `+ ${context} (${ref})`),
    );
}

function renderDecisions(rows: readonly Row[], problems: readonly string[], dryRun: boolean): string {
  const count = (name: Row["outcome"]): number => rows.filter(({ outcome }) => outcome === name).length;
  const head =
    count("held") > 0
      ? `Found ${plural(count("held"), "decision")}, which would reach prompts with no review. To import them, name their folder or add --yes`
      : `${dryRun ? "Would add" : "Added"} ${plural(count("added"), "decision")}`;
  const known = count("duplicate") > 0 ? `; ${count("duplicate")} already known` : "";
  return [`${head}${known}.`, ...problems.map((problem) => `! ${oneLine(problem)}`), ...decisionLines(rows)].join("\n");
}

/** A decision has no inbox, so one that was merely found in the repository needs a person's word. */
async function isAgreed(call: Omit<Call, "flags">, plan: ImportsPlan): Promise<boolean> {
  if (!plan.needsPerson) return true;
  const rows = rowsOf(plan, await previewDecisions(call.libraries, plan));
  if (rows.every(({ outcome }) => outcome !== "added")) return true;
  if (knownAgent(call.env) || !(call.yes || onTerminal())) return false;
  return confirmPerson(call, "import these decisions", decisionLines(rows).join("\n")).then(
    () => true,
    () => false,
  );
}

function itemsOf({ outcomes, dryRun }: Import): unknown[] {
  return outcomes.map(({ outcome, record: given, reasons, ref }) => {
    const record = outcome === "dropped" ? undefined : given;
    const id = dryRun && outcome === "waiting" ? undefined : record?.id;
    return { outcome, id: id ?? null, claim: record?.claim ?? null, status: record?.status ?? outcome, reasons, ref };
  });
}

export const importMemory = command({
  summary: "Bring in other programs' memory as candidates, and decision records as decisions",
  effect: "writes",
  usage: "[PATH…]",
  arity: [0, Number.POSITIVE_INFINITY],
  details: `${IMPORT_FORMATS} With no path it looks in their usual places. It never writes to them, and a second run changes nothing.`,
  example: "waymark memory import --dry-run\nwaymark memory import docs/adr memory.jsonl",
  list: true,
  options: {
    "dry-run": { effect: "reads", help: "Show what would be imported and write nothing" },
    "any-project": { help: "Also take what a store files under another project's name or folder" },
  },
  async run(call) {
    const { args: paths, flags, libraries } = call;
    const dryRun = flags["dry-run"];
    const whole = await planImports(libraries, { paths, anyProject: flags["any-project"] });
    const confirmed = !dryRun && (await isAgreed(call, whole));
    const { memory: result, decisions } = await applyImports(libraries, whole, { dryRun, confirmed });
    const rows = rowsOf(whole, decisions);
    const plan = whole.memory;
    const ownProblems = whole.decisions.problems;
    const problems = [...plan.problems, ...ownProblems];

    const { budget = 4096 } = budgetFor(call);
    const parts = [
      plan.sources.length + plan.problems.length > 0 && renderImport(result, { budget }),
      rows.length + ownProblems.length > 0 &&
        fitText(renderDecisions(rows, ownProblems, dryRun), budget, "add --all to see it"),
    ].filter(Boolean);
    const text = parts.join("\n\n") || `Found nothing to import. You can name a file or folder.\n${IMPORT_FORMATS}`;
    const limit = call.limit(50);
    const { sources, left } = result;
    return {
      data: { dryRun, sources, problems, left, ...bound(itemsOf(result), limit), decisions: bound(rows, limit) },
      text: dryRun && parts.length > 0 ? `${text}\n\nThis is a preview: nothing was written.` : text,
      exitCode: paths.length > 0 && problems.length > 0 && plan.claims.length + rows.length === 0 ? 1 : 0,
    };
  },
});
