import type { ComponentChildren, VNode } from "preact";
import { type OutputOf, SELDOM_MS, useCall } from "./api.ts";
import { BarChart } from "./parts/chart.tsx";
import { Choice } from "./parts/filters.tsx";
import { Empty, Heading, Loaded, Prose } from "./parts/layout.tsx";
import { hrefOf, useRoute } from "./route.ts";
import { compact, count, moment, plural } from "./words.ts";

type Overview = OutputOf<"bill">;
type Spending = Overview["spending"];

const ROWS = 8;
const DAY_MS = 86_400_000;

function money(dollars: number): string {
  return dollars > 0 && dollars < 0.005
    ? "<$0.01"
    : dollars.toLocaleString("en", { style: "currency", currency: "USD" });
}

/** A sum that leaves out some requests must not pass for the whole. */
function costOf({
  dollars,
  unpriced = 0,
  requests,
}: {
  dollars: number;
  unpriced?: number;
  requests?: number;
}): string {
  if (unpriced === requests) return "unknown";
  return unpriced > 0 ? `over ${money(dollars)}` : money(dollars);
}

type Figure = Parameters<typeof costOf>[0] & { name: string; href?: string; path?: string; note?: string };

/** The end of a long path says more than its start. */
function byTail(figures: readonly Figure[]): Figure[] {
  return figures.map((figure) => ({
    ...figure,
    path: figure.name,
    name: figure.name.replace(/^.{12,}((?:\/[^/]+){2})$/, "…$1"),
  }));
}

function Card({ title, isWide, children }: { title: string; isWide?: boolean; children: ComponentChildren }): VNode {
  return (
    <article class={isWide ? "wide" : ""}>
      <h2>{title}</h2>
      {children}
    </article>
  );
}

function Ranking({ title, figures }: { title: string; figures: readonly Figure[] }): VNode | null {
  const shown = figures
    .filter(({ dollars, unpriced }) => dollars > 0 || unpriced)
    .toSorted((a, b) => b.dollars - a.dollars)
    .slice(0, ROWS);
  if (shown.length === 0) return null;
  return (
    <Card title={title}>
      <table>
        <tbody>
          {shown.map((figure) => (
            <tr key={`${figure.href} ${figure.path ?? figure.name}`}>
              <th scope="row">
                <span class="one-line" title={figure.path ?? figure.name}>
                  {figure.href ? <a href={figure.href}>{figure.name}</a> : figure.name}
                </span>
                <meter aria-hidden="true" value={figure.dollars} max={shown[0]?.dollars} />
              </th>
              <td class="meta">{figure.note}</td>
              <td>{costOf(figure)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function Days({ days }: Spending): VNode {
  const [first, last] = [days[0]?.day ?? "", days.at(-1)?.day ?? ""];
  const length = (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;
  const labels = Array.from({ length }, (_, at) =>
    new Date(Date.parse(first) + at * DAY_MS).toISOString().slice(0, 10),
  );
  const spent = new Map(days.map(({ day, dollars }) => [day, dollars]));
  const series = [{ label: "Cost", values: labels.map((day) => spent.get(day) ?? 0) }];
  return (
    <BarChart summary={`Dollars each day from ${first} to ${last}`} labels={labels} series={series} format={money} />
  );
}

function Spent({ spending, parts }: Overview): VNode {
  const { models, projects, conversations, costliest, savings } = spending;
  const names = { ...parts, output: "What the model wrote", aside: "The host's own requests" };
  const requests = (figure: { requests: number }): string => plural(figure.requests, "request");
  const often = (all: Spending["costliest"]["files"]): Figure[] =>
    all.map((one) => ({ ...one, note: `${count(one.times)}×` }));
  const { where } = useRoute().params;
  const open = (id: string): string => hrefOf("conversations", id, { where });
  return (
    <>
      <Card title="By day" isWide>
        <Days {...spending} />
      </Card>
      {savings.length > 0 && (
        <Card title="What to change" isWide>
          {savings.map(({ kind, advice, dollars }) => (
            <p key={kind} class="saving">
              <strong>Up to {money(dollars)}</strong>
              <span>
                <Prose text={advice} />
              </span>
            </p>
          ))}
        </Card>
      )}
      <Ranking
        title="What it paid for"
        figures={Object.entries(spending.parts).map(([part, dollars]) => ({
          name: names[part as keyof typeof names],
          dollars,
        }))}
      />
      <Ranking
        title="By conversation"
        figures={conversations.items.map((one) => ({
          ...one,
          name: one.title || one.id,
          href: open(one.id),
          note: requests(one),
        }))}
      />
      <Ranking title="Files that cost most" figures={byTail(often(costliest.files))} />
      <Ranking title="Tools that cost most" figures={often(costliest.tools)} />
      <Ranking title="By model" figures={models.map((one) => ({ ...one, name: one.model, note: requests(one) }))} />
      {projects.length > 1 && (
        <Ranking
          title="By project"
          figures={projects.map((one) => ({ ...one, name: one.project, note: requests(one) }))}
        />
      )}
      <Ranking title="Instruction files" figures={byTail(often(costliest.instructions))} />
      <Ranking
        title="Pauses that let the cache go cold"
        figures={costliest.pauses.map(({ at, idleSeconds, dollars, conversation }) => ({
          name: moment(at),
          dollars,
          href: open(conversation),
          note: `${count(idleSeconds / 60)} min`,
        }))}
      />
    </>
  );
}

function Own({ own, remarks, caveats, spending }: Overview): VNode {
  return (
    <Card title="What Waymark saved and spent" isWide>
      <p>{own.headline}</p>
      <table class="account">
        <tbody>
          {own.rows.map(([label, tokens]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{tokens.toLocaleString("en", { signDisplay: "exceptZero" })}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {remarks.map((remark) => (
        <p key={remark}>
          <Prose text={remark} />
        </p>
      ))}
      <p class="meta">
        <Prose
          text={[
            `Dollars are at list prices, from ${spending.catalogue}.`,
            ...caveats,
            ...spending.problems.slice(0, 3),
          ].join(" ")}
        />
      </p>
    </Card>
  );
}

function Totals({ spending: { total, conversations }, own }: Overview): VNode {
  const { input, cacheRead, cacheWrite } = total.tokens;
  const figures = [
    [costOf(total), "at list prices"],
    [count(conversations.items.length + conversations.omitted), `conversations, ${plural(total.requests, "request")}`],
    [`${Math.round((100 * cacheRead) / (input + cacheRead + cacheWrite || 1))}%`, "of input came from the cache"],
    [compact(Math.abs(own.savedTokens)), own.savedTokens < 0 ? "tokens added by Waymark" : "tokens saved by Waymark"],
  ];
  return (
    <div class="wide totals">
      {figures.map(([figure, label]) => (
        <p key={label} class="box">
          <strong>{figure}</strong>
          <span class="meta">{label}</span>
        </p>
      ))}
    </div>
  );
}

export function Bill(): VNode {
  const { since, where } = useRoute().params;
  const query = useCall("bill", { since, everywhere: Boolean(where) }, { every: SELDOM_MS, keepsLast: true });
  return (
    <>
      <Heading title="Bill" />
      <div class="filters">
        <Choice label="Period" name="since" options={{ "": "All time", "7d": "Last 7 days", "30d": "Last 30 days" }} />
        <Choice label="Projects" name="where" options={{ "": "This repository", all: "Every repository" }} />
      </div>
      <Loaded query={query}>
        {(overview) => (
          <div class="cards">
            {overview.spending.total.requests === 0 ? (
              <div class="wide">
                <Empty>No host has recorded a request in this period.</Empty>
              </div>
            ) : (
              <>
                <Totals {...overview} />
                <Spent {...overview} />
              </>
            )}
            <Own {...overview} />
          </div>
        )}
      </Loaded>
    </>
  );
}
