// The bill as plain text.
import { oneLine, plural } from "@x/core/internal";
import { table } from "./table.ts";
import type { Costly, Spending, Spent, Timeline } from "./types.ts";

/** The ways to break the bill down. */
export const BREAKDOWNS = ["day", "model", "project", "conversation"] as const;
/** One of them. */
export type Breakdown = (typeof BREAKDOWNS)[number];

const OVERVIEW_ROWS = 7;
const COSTLIEST_ROWS = 5;

const count = (value: number): string => Math.round(value).toLocaleString("en");

export function money(dollars: number): string {
  if (dollars > 0 && dollars < 0.005) return "<$0.01";
  return dollars.toLocaleString("en", { style: "currency", currency: "USD" });
}

/** A sum that leaves out some requests must not pass for the whole. */
export function dollarsOf({ dollars, unpriced, requests }: Pick<Spent, "dollars" | "unpriced" | "requests">): string {
  if (unpriced === requests) return "unknown";
  return unpriced > 0 ? `over ${money(Math.floor(dollars * 100) / 100)}` : money(dollars);
}

function rowsBy(spending: Spending, by: Breakdown): Array<[name: string, spent: Spent]> {
  if (by === "day") return spending.days.map((spent) => [spent.day, spent]);
  if (by === "model") return spending.models.map((spent) => [spent.model, spent]);
  if (by === "project") return spending.projects.map((spent) => [spent.project, spent]);
  // Some hosts' ids start with the time, so it takes more than the usual few characters to tell them apart.
  return spending.conversations.items.map((spent) => [`${spent.id.slice(0, 13)} ${spent.title.slice(0, 36)}`, spent]);
}

/** A heading and its table, with at most `limit` rows: the latest days, or the dearest of anything else. */
export function breakdownTable(
  spending: Spending,
  by: Breakdown,
  limit = Infinity,
): { rows: string[][]; omitted: number } {
  const all = rowsBy(spending, by);
  const shown = by === "day" ? all.slice(-limit) : all.slice(0, limit);
  const rows = shown.map(([name, spent]) => {
    const { input, output, cacheWrite, cacheRead } = spent.tokens;
    return [oneLine(name), ...[spent.requests, input, output, cacheWrite, cacheRead].map(count), dollarsOf(spent)];
  });
  const header = [`By ${by}`, "Requests", "Input", "Output", "Cache write", "Cache read", "Cost"];
  const unlisted = by === "conversation" ? spending.conversations.omitted : 0;
  return { rows: [header, ...rows], omitted: all.length - shown.length + unlisted };
}

/** A table for each kind of thing that cost anything. */
export function costliestTables({ costliest }: Spending): string[][][] {
  const row = ({ name, times, tokens, dollars }: Costly): string[] => [
    oneLine(name),
    count(times),
    count(tokens / times),
    money(dollars),
  ];
  const pauses = costliest.pauses.map(({ at, conversation, idleSeconds, tokens, dollars }) => [
    `${at.slice(0, 10)} in ${oneLine(conversation).slice(0, 13)}`,
    count(idleSeconds / 60),
    count(tokens),
    money(dollars),
  ]);
  const tables = [
    [["Costliest files", "Reads", "Tokens each", "Cost"], ...costliest.files.map(row)],
    [["Costliest tools", "Results", "Tokens each", "Cost"], ...costliest.tools.map(row)],
    [["Instruction files, at today's size", "Conversations", "Tokens", "Cost"], ...costliest.instructions.map(row)],
    [["Costliest pauses", "Minutes", "Context", "Cost"], ...pauses],
  ];
  return tables.filter((rows) => rows.length > 1).map((rows) => rows.slice(0, COSTLIEST_ROWS + 1));
}

export function spendingHeadline({ total, conversations }: Spending): string {
  if (total.requests === 0) return "No transcript records any usage.";
  const scope = `${plural(total.requests, "request")} in ${plural(conversations.items.length + conversations.omitted, "conversation")}`;
  return total.unpriced === total.requests
    ? `${scope}, at unknown prices.`
    : `${scope} cost ${dollarsOf(total)} at list prices.`;
}

export function unknownModelsLine({ unknownModels, total }: Spending): string {
  if (unknownModels.length === 0) return "";
  const names = unknownModels.map(oneLine).join(", ");
  return `The dollars leave out ${plural(total.unpriced, "request")}, whose model has no known price: ${names}. The \`prices\` setting gives one.`;
}

export const savingLines = ({ savings }: Spending): string[] =>
  savings.map(({ advice, dollars }) => `Up to ${money(dollars)}: ${oneLine(advice)}`);

/** The bill's overview, or with `by` one whole table. */
export function renderSpending(spending: Spending, { by }: { by?: Breakdown } = {}): string {
  const lead = [spendingHeadline(spending), unknownModelsLine(spending)].filter(Boolean).join("\n");
  if (spending.total.requests === 0) return lead;
  const wanted = by ? [by] : BREAKDOWNS.filter((each) => each !== "project" || spending.projects.length > 1);
  const breakdowns = wanted.map((each) => {
    const { rows, omitted } = breakdownTable(spending, each, by ? Infinity : OVERVIEW_ROWS);
    return table(rows) + (omitted > 0 ? `\n${omitted} more: --by ${each} --all` : "");
  });
  if (by) return [lead, ...breakdowns].join("\n\n");
  const savings = savingLines(spending).map((line, index) => `${index + 1}. ${line}`);
  const advice = savings.length > 0 ? [["What would save most", ...savings].join("\n")] : [];
  return [lead, ...breakdowns, ...costliestTables(spending).map(table), ...advice].join("\n\n");
}

/** One line for each request of a conversation. */
export function renderTimeline({ id, title, requests }: Timeline): string {
  const rows = requests.map(({ at, context, dollars, marks }) => [
    [at.slice(0, 19).replace("T", " "), ...marks].join(" "),
    ...Object.values(context).map(count),
    dollars === undefined ? "unknown" : money(dollars),
  ]);
  const header = ["Time (UTC)", "Standing", "Files", "Commands", "Tools", "Model", "User", "Cost"];
  return `${oneLine(id)} ${title}\n\n${table([header, ...rows])}`;
}
