import type { VNode } from "preact";
import { type OutputOf, SELDOM_MS, useCall } from "../api.ts";
import { Search } from "../parts/filters.tsx";
import { Empty, Heading, Loaded, Row, Scrolled, Tag, useLimit } from "../parts/layout.tsx";
import { hrefOf, useRoute } from "../route.ts";
import { count, moment, plural } from "../words.ts";
import { CONVERSATION_TABS } from "./conversations.tsx";

type Capture = OutputOf<"captures">["items"][number];

const STEP_LINES = 400;
const TONES = { pass: "yes", fail: "no", unknown: "", running: "note" } as const;

export function CaptureLabels({ capture: { verdict, lines, startedAt } }: { capture: Capture }): VNode {
  return (
    <>
      <Tag tone={TONES[verdict]}>{verdict}</Tag>
      {plural(lines, "line")} · {moment(startedAt)}
    </>
  );
}

function Original({ capture: { id, lines }, original: { items, notes } }: OutputOf<"capture">): VNode {
  const { find } = useRoute().params;
  const [first, last] = [items[0]?.number ?? 1, items.at(-1)?.number ?? 0];
  const from = (line: number): string => hrefOf("captures", id, { from: String(Math.max(1, line)) });
  return (
    <>
      <Scrolled label="Lines of the original">
        {items.map(({ number, text }) => (
          <div key={number} class="line">
            {find ? <a href={from(number - 10)}>{number}</a> : <span>{number}</span>}
            <span>{text}</span>
          </div>
        ))}
      </Scrolled>
      <p class="meta pager">
        {find ? (
          notes.join(" ") || plural(items.length, "matching line")
        ) : (
          <>
            <span>
              Lines {count(first)}–{count(last)} of {count(lines)}
            </span>
            {first > 1 && (
              <>
                <a href={from(1)}>Start</a>
                <a href={from(first - STEP_LINES)}>Earlier</a>
              </>
            )}
            {last < lines && (
              <>
                <a href={from(last + 1)}>Later</a>
                <a href={from(lines - STEP_LINES + 1)}>End</a>
              </>
            )}
          </>
        )}
      </p>
    </>
  );
}

function Opened({ id }: { id: string }): VNode {
  const { from, find } = useRoute().params;
  // A search may read hundreds of megabytes, so it is not repeated.
  const query = useCall(
    "capture",
    { id, from: Number(from) || undefined, words: find || undefined },
    { every: !find && SELDOM_MS, keepsLast: true },
  );
  return (
    <Loaded query={query}>
      {(shown) => (
        <article class="capture">
          <p class="meta">
            <CaptureLabels capture={shown.capture} /> · {shown.status}
          </p>
          <h2 class="clamped">
            <code>{shown.capture.command}</code>
          </h2>
          {shown.capture.partial && <p class="banner">Not all of it was kept: {shown.capture.partial}</p>}
          <div class="beside">
            <div>
              <div class="over">
                <h3>What the model saw</h3>
              </div>
              {shown.given === undefined ? (
                <p class="meta">
                  No digest is on record. The output was short, or was asked for, or its host showed it in its own way.
                </p>
              ) : (
                <Scrolled label="What the model saw">
                  <p class="text">{shown.given}</p>
                </Scrolled>
              )}
            </div>
            <div>
              <div class="over">
                <h3>The original</h3>
                <Search label="Find in the original" name="find" />
              </div>
              <Original {...shown} />
            </div>
          </div>
        </article>
      )}
    </Loaded>
  );
}

function Latest(): VNode {
  const { q } = useRoute().params;
  const [limit, more] = useLimit();
  return (
    <>
      <div class="filters">
        <Search label="Search commands" />
      </div>
      <div class="single list">
        <Loaded query={useCall("captures", { query: q, limit }, { keepsLast: true })}>
          {({ items, omitted }) => (
            <>
              <ul>
                {items.map((capture) => (
                  <Row key={capture.id} href={hrefOf("captures", capture.id)} isCurrent={false}>
                    <code class="clamped">{capture.command}</code>
                    <span class="meta">
                      <CaptureLabels capture={capture} />
                    </span>
                  </Row>
                ))}
              </ul>
              {items.length === 0 && (
                <Empty>
                  {q
                    ? "No command matches."
                    : "No output is kept yet. It is, once an agent with Waymark runs a command here."}
                </Empty>
              )}
              {more(omitted)}
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}

export function Captures(): VNode {
  const { id } = useRoute();
  return (
    <>
      <Heading title="Conversations" tabs={CONVERSATION_TABS} />
      {id ? <Opened key={id} id={id} /> : <Latest />}
    </>
  );
}
