import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type OutputOf, SELDOM_MS, useCall } from "../api.ts";
import { BarChart } from "../parts/chart.tsx";
import { Loaded, Part, Tag } from "../parts/layout.tsx";
import { Turns } from "../parts/turns.tsx";
import { hrefOf, useRoute } from "../route.ts";
import { compact, hostName, moment, plural } from "../words.ts";
import { CaptureLabels } from "./captures.tsx";

type Details = OutputOf<"conversation">;
type Request = Details["timeline"]["requests"][number];

const TURNS = 40;
const MARKS: Record<Request["marks"][number], string> = {
  cold: "Cache gone cold",
  miss: "Cache missed",
  stubs: "Old results stubbed",
  fold: "Turns folded",
  handoff: "Handoff",
  compaction: "Compaction",
};

const sizeOf = ({ context }: Request): number => Object.values(context).reduce((sum, tokens) => sum + tokens, 0);

function Context({ timeline: { requests }, parts }: Details): VNode {
  if (requests.length === 0) return <p class="meta">Its host recorded no usage.</p>;
  const peak = requests.reduce((most, request) => Math.max(most, sizeOf(request)), 0);
  const series = Object.entries(parts).map(([part, label]) => ({
    label,
    values: requests.map(({ context }) => context[part as keyof typeof parts]),
  }));
  const marks = Object.entries(MARKS).map(([mark, label]) => {
    const values = requests.map((request) =>
      request.marks.some((each) => each === mark) ? sizeOf(request) + peak * 0.05 : null,
    );
    return { label, values, times: values.filter((value) => value !== null).length };
  });
  const present = marks.filter(({ times }) => times > 0);
  const summary = [
    `${plural(requests.length, "request")}, the largest of ${compact(peak)} tokens.`,
    ...present.map(({ label, times }) => `${label}: ${times}.`),
  ].join(" ");
  return (
    <>
      <BarChart
        summary={summary}
        labels={requests.map((_, at) => String(at + 1))}
        series={series}
        marks={present}
        format={compact}
      />
      <p class="meta">{summary} The provider counted each total; the shares are estimates.</p>
    </>
  );
}

function Transcript({ id, line }: { id: string; line?: number }): VNode {
  const [from, setFrom] = useState<number>();
  const everywhere = Boolean(useRoute().params.where);
  const query = useCall(
    "turns",
    { id, limit: TURNS, everywhere, ...(from ? { from } : { around: line }) },
    { every: SELDOM_MS, keepsLast: true },
  );
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    (box.current?.querySelector(".marked") ?? (from ? box.current : null))?.scrollIntoView({
      block: from ? "start" : "center",
    });
  }, [query.data?.items[0]?.line]);
  return (
    <div ref={box}>
      <Loaded query={query}>
        {({ items, next }) => (
          <>
            {(from ?? line ?? 1) > 1 && (
              <button type="button" onClick={() => setFrom(1)}>
                From the start
              </button>
            )}
            <Turns turns={items} line={line} />
            {next && (
              <button type="button" onClick={() => setFrom(next)}>
                Later turns
              </button>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

export function Conversation({ id, line }: { id: string; line?: number }): VNode {
  return (
    <Loaded query={useCall("conversation", { id }, { every: SELDOM_MS })}>
      {(details) => {
        const { timeline, cost, pages, captures } = details;
        const [first] = timeline.requests;
        return (
          <article>
            <p class="meta">
              <Tag>{hostName(timeline.host)}</Tag>
              {first && `${moment(first.at)} · cost ${cost}`}
            </p>
            <h2 class="clamped">{timeline.title || "Untitled"}</h2>
            <Part title="Tokens in the context at each request">
              <Context {...details} />
            </Part>
            {pages.length > 0 && (
              <Part title="Notebook">
                {pages.map(({ name, text }) => (
                  <details key={name} open={pages.length === 1}>
                    <summary>{name}</summary>
                    <p class="text box">{text}</p>
                  </details>
                ))}
              </Part>
            )}
            {captures.items.length > 0 && (
              <details class="part" open={captures.items.length < 6}>
                <summary>Kept output of {plural(captures.items.length + captures.omitted, "command")}</summary>
                {captures.items.map((capture) => (
                  <p key={capture.id}>
                    <a href={hrefOf("captures", capture.id)}>
                      <code>{capture.command.slice(0, 120)}</code>
                    </a>{" "}
                    <span class="meta">
                      <CaptureLabels capture={capture} />
                    </span>
                  </p>
                ))}
              </details>
            )}
            <Part title="What was said">
              <Transcript key={line} id={id} line={line} />
            </Part>
          </article>
        );
      }}
    </Loaded>
  );
}
