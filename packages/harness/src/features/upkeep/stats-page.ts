import { type Bounded, DAY_MS, escapeText, htmlPage } from "@x/core/internal";
import {
  BREAKDOWNS,
  breakdownTable,
  costliestTables,
  savingLines,
  spendingHeadline,
  unknownModelsLine,
} from "../bill/text.ts";
import { type Stats, tokensIn } from "./stats.ts";
import { billRows, headline, signed, sizeOf, usageLines } from "./stats-text.ts";

const STYLE = `
table { width: 100%; border-collapse: collapse; }
td { padding: .3rem 0; }
td + td { padding-left: 1rem; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.figures { overflow-x: auto; margin: 1rem 0; }
.figures tr:first-child { border-bottom: 1px solid var(--line); font-weight: 600; }
.net tr:last-child { border-top: 1px solid var(--line); font-weight: 600; }
svg { display: block; width: 100%; height: 10rem; }
rect { fill: currentColor; }
line { stroke: var(--soft); vector-effect: non-scaling-stroke; }
ul { margin: .25rem 0; padding-left: 1.2rem; }
li { margin: .35rem 0; }
.ends { display: flex; justify-content: space-between; }
`;

/** One bar for each day, up for a saving and down for a loss. The labels are page text, so they stay legible on a phone. */
function chart({ bill: { days } }: Stats): string {
  const [first, last] = [days[0]?.day, days.at(-1)?.day];
  if (!first || !last) return "<p>Nothing has been counted yet.</p>";
  const placeOf = (day: string): number => (Date.parse(day) - Date.parse(first)) / DAY_MS;
  const values = days.map(({ netBytes }) => tokensIn(netBytes));
  const [top, bottom] = [Math.max(0, ...values), Math.min(0, ...values)];
  const [scale, width] = [100 / Math.max(1, top - bottom), placeOf(last) + 1];
  const barWidth = Math.min(0.8, width / 12);
  const bars = days.map(({ day }, at) => {
    const value = values[at] ?? 0;
    const box = `x="${placeOf(day) + (1 - barWidth) / 2}" y="${(top - Math.max(0, value)) * scale}" width="${barWidth}" height="${Math.abs(value) * scale}"`;
    return `<rect class="${value < 0 ? "no" : "yes"}" ${box}><title>${escapeText(day)}: ${signed(value)} tokens</title></rect>`;
  });
  return `<p class="meta">From ${signed(bottom)} to ${signed(top)}. A bar below the line is a loss.</p>
<svg viewBox="0 -1 ${width} 102" preserveAspectRatio="none" role="img" aria-label="Net tokens saved each day">${bars.join("")}
<line x1="0" x2="${width}" y1="${top * scale}" y2="${top * scale}"/></svg>
<p class="meta ends"><span>${escapeText(first)}</span><span>${escapeText(last)}</span></p>`;
}

function section(title: string, list: Bounded<string>, command: string): string {
  const items = list.items.map((line) => `<li>${escapeText(line)}</li>`).join("");
  const more = list.omitted > 0 ? `${list.omitted} more. ` : "";
  const content = items
    ? `<ul>${items}</ul><p class="meta">${more}See <code>${command}</code>.</p>`
    : '<p class="meta">None.</p>';
  return `<article><h2>${title} (${sizeOf(list)})</h2>${content}</article>`;
}

const TABLE_ROWS = 14;

function spendingSection(stats: Stats): string {
  const { spending } = stats;
  const row = (cells: string[]): string => `<tr>${cells.map((cell) => `<td>${escapeText(cell)}</td>`).join("")}</tr>`;
  const breakdowns = BREAKDOWNS.map((by) => {
    const { rows, omitted } = breakdownTable(spending, by, TABLE_ROWS);
    return omitted > 0 ? [...rows, [`${omitted} more`]] : rows;
  });
  const tables = [...breakdowns, ...costliestTables(spending)].map(
    (rows) => `<div class="figures"><table>${rows.map(row).join("")}</table></div>`,
  );
  const lines = [unknownModelsLine(spending), ...savingLines(spending), ...usageLines(stats)].filter(Boolean);
  const paragraphs = lines.map((line) => `<p>${escapeText(line)}</p>`);
  return `<article><h2>${escapeText(spendingHeadline(spending))}</h2>${paragraphs.join("")}${tables.join("")}</article>`;
}

/** One self-contained page: the bill, a chart over time, the inbox, stale records and decisions. */
export function renderStatsPage(stats: Stats): string {
  const rows = billRows(stats).map(([label, tokens]) => `<tr><td>${label}</td><td>${signed(tokens)}</td></tr>`);
  const body = [
    `<p class="meta">${escapeText(stats.root)}</p>`,
    stats.usage ? spendingSection(stats) : "",
    `<article><h2 class="${stats.savedTokens < 0 ? "no" : "yes"}">${headline(stats)}</h2><table class="net">${rows.join("")}</table>`,
    `<p class="meta">${escapeText(stats.caveats.join(" "))}</p></article>`,
    `<article><h2>Net tokens each day</h2>${chart(stats)}</article>`,
    section("Inbox", stats.inbox, "waymark memory inbox"),
    section("Stale records", stats.stale, "waymark memory show ID"),
    section("Decisions", stats.decisions, "waymark dec list"),
  ];
  return htmlPage({ title: "Waymark's bill", style: STYLE, body: body.join("\n") });
}
