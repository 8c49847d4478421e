import { basename, join } from "node:path";
import { knownAgent, plural, WaymarkError } from "@x/core/internal";
import {
  exportHtml,
  exportMadr,
  type Query,
  renderDecision,
  renderDecisionLine,
  renderDecisions,
  renderRecorded,
} from "@x/decisions";
import { type DecisionRequest, draftDecision, fromRoot, reanchorDecision } from "@x/harness/internal";
import { budgetFor } from "../../framework/budget.ts";
import { type Call, command, type Group } from "../../framework/command.ts";
import { FORCE, saveOutputs } from "../../framework/output-file.ts";
import { confirmPerson, onTerminal, refuseAgent } from "../../framework/person.ts";
import { withUntrusted } from "./memory/untrusted.ts";

const FILTER = {
  since: { value: "TIME", help: "An age such as 7d, or a date" },
  until: { value: "TIME", help: "An age or a date" },
  maker: { value: "WHO", help: "human or agent" },
  file: { value: "FILE", help: "Only those tied to this file" },
  current: { help: "Leave out superseded decisions" },
} as const;

function queryOf(call: Call<typeof FILTER>): Query {
  const { since, until, maker, file, current } = call.flags;
  return {
    since,
    until,
    maker: maker as Query["maker"],
    file: file && (fromRoot(call.workspace, file) ?? file),
    current,
  };
}

/** The reasons given as `N:TEXT`, for each of `count` choices. */
function reasonsByChoice(flag: string, given: readonly string[], count: number): string[][] {
  const reasons = Array.from({ length: count }, (): string[] => []);
  for (const item of given) {
    const [, number, text = ""] = /^(\d+)\s*[:=](.*)$/s.exec(item) ?? [];
    const list = reasons[Number(number) - 1];
    if (!list)
      throw new WaymarkError("usage", `--${flag} takes a choice's number and a reason, as in "1:No server to run".`);
    list.push(text);
  }
  return reasons;
}

const add = command({
  summary: "Record a decision with its alternatives",
  effect: "writes",
  details: "A human maker is recorded as reported unless a person confirms it, on a terminal or with --yes.",
  example:
    'waymark dec add --context "Where to keep jobs" --choice SQLite --choice Redis \\\n  --decision 1 --maker human --rationale "One file to back up" --against "2:Another server"',
  options: {
    context: { value: "TEXT", help: "The question, and what led to it" },
    choice: { value: "TEXT", multiple: true, help: "An option; give two or more" },
    decision: { value: "N", number: true, help: "The number of the choice that was taken, from 1" },
    maker: { value: "WHO", help: "human or agent" },
    rationale: { value: "TEXT", help: "Why" },
    for: { value: "N:TEXT", multiple: true, help: "A reason for choice N" },
    against: { value: "N:TEXT", multiple: true, help: "A reason against choice N" },
    file: { value: "PATH", multiple: true, help: "A related file or folder" },
    anchor: { value: "FILE::ITEM", multiple: true, help: "The code that it rests on" },
    supersedes: { value: "ID", multiple: true, help: "A decision that this one replaces" },
  },
  async run(call) {
    const { flags } = call;
    const missing = (["context", "decision", "maker"] as const).find((name) => flags[name] === undefined);
    if (missing) throw new WaymarkError("usage", `--${missing} is missing.`);
    const pros = reasonsByChoice("for", flags.for, flags.choice.length);
    const cons = reasonsByChoice("against", flags.against, flags.choice.length);
    const input = await draftDecision(call.libraries, {
      context: flags.context,
      choices: flags.choice.map((text, at) => ({ text, pros: pros[at], cons: cons[at] })),
      chosen: flags.decision,
      maker: flags.maker,
      rationale: flags.rationale,
      files: flags.file,
      anchors: flags.anchor,
      supersedes: flags.supersedes,
    } as DecisionRequest);
    const confirmed = flags.maker === "human" && !knownAgent(call.env) && (call.yes || onTerminal());
    if (confirmed) await confirmPerson(call, "record this as your own decision");
    const decisions = await call.libraries.decisions();
    const data = decisions.add(input, { confirmed });
    return { data, text: renderRecorded(data) };
  },
});

const list = command({
  summary: "List decisions, newest first",
  effect: "reads",
  example: "waymark dec list --since 7d",
  list: true,
  options: FILTER,
  async run(call) {
    const decisions = await call.libraries.decisions();
    const data = decisions.list({ ...queryOf(call), limit: call.limit(20) });
    return { data, text: await withUntrusted(call, renderDecisions(data, budgetFor(call))) };
  },
});

const search = command({
  summary: "Find decisions by words, field, regular expression or time",
  effect: "reads",
  usage: "[WORDS]",
  arity: [0, Number.POSITIVE_INFINITY],
  example: "waymark dec search queue\nwaymark dec search --field choice --regex '(?i)redis|kafka'",
  list: true,
  options: {
    field: { value: "NAME", help: "context, choice, decision, rationale, file or maker" },
    regex: { value: "RE", help: "A JavaScript regular expression; (?i) ignores case" },
    ...FILTER,
  },
  async run(call) {
    const { field, regex } = call.flags;
    const query = { ...queryOf(call), words: call.args.join(" "), field: field as Query["field"], regex };
    const decisions = await call.libraries.decisions();
    const data = await decisions.search({ ...query, limit: call.limit(10) });
    return { data, text: await withUntrusted(call, renderDecisions(data, budgetFor(call))) };
  },
});

const show = command({
  summary: "Show one decision",
  effect: "reads",
  usage: "ID",
  arity: [1, 1],
  example: "waymark dec show d4h7x0qe",
  async run(call) {
    const decisions = await call.libraries.decisions();
    const data = await decisions.show(call.args[0] ?? "");
    return {
      data,
      text:
        renderDecision(data) + (data.warning ? `\nIf it still holds: waymark dec anchor ${data.id.slice(0, 8)}` : ""),
    };
  },
});

const anchor = command({
  summary: "Anchor a decision to the code as it is now",
  effect: "writes",
  usage: "ID [FILE::ITEM…]",
  arity: [1, Number.POSITIVE_INFINITY],
  details: "Use it once a decision is implemented, or still holds after a change. Targets replace its anchors.",
  example: "waymark dec anchor d4h7x0qe",
  async run(call) {
    const [id = "", ...targets] = call.args;
    const data = await reanchorDecision(call.libraries, id, targets);
    return { data, text: renderDecisionLine(data) };
  },
});

const forget = command({
  summary: "Erase a decision (a person only)",
  effect: "person",
  usage: "ID",
  arity: [1, 1],
  details: "To change a decision and keep its history, record a new one with --supersedes.",
  example: "waymark dec forget d4h7x0qe",
  async run(call) {
    refuseAgent(call, "erase a decision");
    const decisions = await call.libraries.decisions();
    const decision = decisions.get(call.args[0] ?? "");
    await confirmPerson(call, "erase this decision", renderDecisionLine(decision));
    const data = decisions.forget(decision.id);
    const shared = data.sharedFiles.length > 0 ? " Commit the change in .waymark/shared/." : "";
    return {
      data,
      text: `Erased ${data.id}.${shared} Copies may remain in transcripts, git history, and exports and backups outside the home.`,
    };
  },
});

const exportAll = command({
  summary: "Write the decisions as one HTML page, or as MADR files",
  effect: "writes",
  example: "waymark dec export --output decisions.html\nwaymark dec export --format madr --output docs/decisions",
  options: {
    output: { value: "PATH", short: "o", help: "A file; for MADR a folder, or one file that ends in .md" },
    format: { value: "FORMAT", help: "html, or madr, which is the default for a file that ends in .md" },
    ...FORCE,
    ...FILTER,
  },
  async run(call) {
    const { output } = call.flags;
    if (!output) throw new WaymarkError("usage", "--output is missing.");
    const oneFile = /\.md$/i.test(output);
    const { format = oneFile ? "madr" : "html" } = call.flags;
    if (format !== "html" && format !== "madr")
      throw new WaymarkError("usage", `--format takes html or madr, not "${format}".`);
    const decisions = await call.libraries.decisions();
    const { items } = decisions.list(queryOf(call));
    const records = format === "madr" ? exportMadr(items) : [];
    const whole =
      format === "html"
        ? exportHtml(items, { title: `Decisions in ${basename(call.workspace.root)}` })
        : records.map(({ content }) => content).join("\n");
    const files =
      format === "madr" && !oneFile
        ? records.map(({ name, content }) => ({ path: join(output, name), content }))
        : [{ path: output, content: whole }];
    saveOutputs(call, "dec export", files);
    return {
      data: { output, format, count: items.length, files: files.map(({ path }) => path) },
      text: `Wrote ${plural(items.length, "decision")} to ${output}.`,
    };
  },
});

export default {
  summary: "Decisions, with the alternatives that were turned down and the reasons.",
  example: "waymark dec search queue",
  commands: { add, list, search, show, anchor, forget, export: exportAll },
} satisfies Group;
