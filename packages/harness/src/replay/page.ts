import { escapeText, htmlPage, plural } from "@x/core/internal";
import type { Replay, Replayed } from "./replay.ts";
import { costShare } from "./summary.ts";
import { caveats, change, changeRows, coldLine, fillRows, headline, hostName, percent, renderReplay } from "./text.ts";

const STYLE = `
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
td, th { padding: .25rem 0; text-align: left; overflow-wrap: normal; }
td + td, th + th { padding-left: .8rem; text-align: right; }
.wide { overflow-x: auto; }
.bar { width: 40%; }
.bar div { height: .7rem; background: var(--soft); }
figcaption b { white-space: nowrap; }
figure { margin: 1.1rem 0; }
svg { display: block; width: 100%; height: 7rem; border-bottom: 1px solid var(--line); }
polyline { fill: none; stroke: currentColor; stroke-width: 2; vector-effect: non-scaling-stroke; }
.without { color: var(--soft); stroke-dasharray: 4 3; }
.with { color: var(--link); }
.ends { display: flex; justify-content: space-between; gap: 1rem; }
`;
const LARGEST = 8;
const DEAREST = 3;

const thousands = (tokens: number): string => `${Math.round(tokens / 1000)}k`;

function chart(item: Replayed): string {
  const { sizes, without, title, host } = item;
  const top = Math.max(without.peak, item.with.peak, 1);
  const line = (side: 0 | 1, name: string): string => {
    const points = sizes.map((size, at) => `${at},${(100 - (100 * size[side]) / top).toFixed(1)}`);
    return `<polyline class="${name}" points="${points.join(" ")}"/>`;
  };
  const cost = costShare(item);
  const peaks = `Peak ${thousands(without.peak)} tokens without, ${thousands(item.with.peak)} with`;
  return `<figure><figcaption class="ends"><span>${escapeText(title || "(no message of yours)")}</span>
<b class="${cost > 1 ? "no" : "yes"}">${change(cost).replace("-", "−")}</b></figcaption>
<svg viewBox="0 -2 ${Math.max(1, sizes.length - 1)} 102" preserveAspectRatio="none" role="img" aria-label="${peaks}">${line(0, "without")}${line(1, "with")}</svg>
<p class="meta ends"><span>${escapeText(hostName(host))}, ${plural(sizes.length, "request")}</span><span>${peaks}</span></p></figure>`;
}

function charts(title: string, items: readonly Replayed[]): string {
  const key =
    '<p class="meta">The size of the context at each request: <span class="without">dashed</span> as it was, <span class="with">solid</span> with Waymark. The figure is the change in cost.</p>';
  return items.length > 0 ? `<article><h2>${title}</h2>${key}${items.map(chart).join("")}</article>` : "";
}

/** One self-contained page, with the size of the context over time for the largest conversations and the worst losses. */
export function renderReplayPage(replay: Replay): string {
  const title = "Your conversations, replayed";
  if (replay.items.length === 0) return htmlPage({ title, style: STYLE, body: `<p>${renderReplay(replay)}</p>` });
  const cells = (row: readonly string[], tag: string): string =>
    row.map((cell) => `<${tag}>${escapeText(cell)}</${tag}>`).join("");
  const changes = changeRows(replay).map((row, at) => `<tr>${cells(row, at === 0 ? "th" : "td")}</tr>`);
  const fill = fillRows(replay).map(
    ([label, share]) =>
      `<tr>${cells([label, percent(share)], "td")}<td class="bar"><div style="width:${percent(share)}"></div></td></tr>`,
  );
  const compared = replay.items.filter(({ hadWaymark }) => !hadWaymark);
  const largest = compared.toSorted((a, b) => b.without.cost - a.without.cost).slice(0, LARGEST);
  const losses = compared.filter((item) => costShare(item) > 1 && !largest.includes(item));
  const dearest = losses.sort((a, b) => costShare(b) - costShare(a)).slice(0, DEAREST);
  const body = [
    `<article><h2 class="${replay.all.cost > 1 ? "no" : "yes"}">${headline(replay)}</h2><div class="wide"><table>${changes.join("")}</table></div>`,
    `<p class="meta">${escapeText(caveats(replay).join(" "))}</p></article>`,
    `<article><h2>What fills your context</h2><table>${fill.join("")}</table><p>${coldLine(replay)}</p></article>`,
    charts("The largest conversations", largest),
    charts("Where Waymark loses most", dearest),
  ];
  return htmlPage({ title, style: STYLE, body: body.join("\n") });
}
