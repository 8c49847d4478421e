import type { VNode } from "preact";
import { type OutputOf, useCall } from "./api.ts";
import { Choice, Search } from "./parts/filters.tsx";
import { Empty, Heading, Loaded, Part, Prose, Row, Split, Tag, useCursor, useLimit } from "./parts/layout.tsx";
import { hrefOf, useRoute } from "./route.ts";
import { day } from "./words.ts";

type Decision = OutputOf<"decisions">["items"][number];

const chosenOf = ({ choices, chosen }: Decision): string => choices[chosen - 1]?.text ?? "";
const makerOf = ({ maker, reported }: Decision): string =>
  maker === "agent" ? "the agent" : reported ? "a person, as the agent reported" : "a person";

function Labels({ decision }: { decision: Decision }): VNode {
  const { status, shared, at } = decision;
  return (
    <>
      {status !== "current" && <Tag tone="no">{status}</Tag>}
      {shared && <Tag>shared</Tag>}
      {day(at)} · by {makerOf(decision)}
    </>
  );
}

function Related({ title, others }: { title: string; others: readonly Decision[] }): VNode | null {
  if (others.length === 0) return null;
  return (
    <Part title={title}>
      {others.map((other) => (
        <p key={other.id}>
          <a href={hrefOf("decisions", other.id)}>{chosenOf(other)}</a> <span class="meta">{day(other.at)}</span>
        </p>
      ))}
    </Part>
  );
}

function Details({ decision }: { decision: OutputOf<"decision"> }): VNode {
  const { title, context, choices, chosen, rationale, files, anchors, warning, source } = decision;
  const [, conversation, line] = /^conversation (\S+):(\d+)$/.exec(source?.ref ?? "") ?? [];
  const places = [...new Set([...anchors.map(({ target }) => target), ...files])];
  return (
    <article>
      <p class="meta">
        <Labels decision={decision} />
      </p>
      <h2 class="text">
        <Prose text={title ?? context} />
      </h2>
      {title && <p class="text">{context}</p>}
      {choices.map(({ text, pros, cons }, at) => (
        <div key={text} class={at === chosen - 1 ? "box chosen" : "box"}>
          <p class="text">
            {at === chosen - 1 ? <Tag tone="yes">chosen</Tag> : <Tag>not chosen</Tag>}
            <Prose text={text} />
          </p>
          {pros.map((reason) => (
            <p key={reason} class="meta text">
              For: {reason}
            </p>
          ))}
          {cons.map((reason) => (
            <p key={reason} class="meta text">
              Against: {reason}
            </p>
          ))}
        </div>
      ))}
      {rationale && (
        <Part title="Why">
          <p class="text">
            <Prose text={rationale} />
          </p>
        </Part>
      )}
      <Related title="Superseded by" others={decision.newer} />
      <Related title="It supersedes" others={decision.older} />
      {places.length > 0 && (
        <Part title="The code that it concerns">
          {warning && (
            <p>
              <Tag tone="no">{decision.freshness}</Tag>
              {warning}
            </p>
          )}
          {places.map((place) => (
            <p key={place}>
              <code>{place}</code>
            </p>
          ))}
        </Part>
      )}
      {source && (
        <Part title="Source">
          <p>
            {conversation ? (
              <a href={hrefOf("conversations", conversation, { line })}>The message that settled it</a>
            ) : (
              source.ref
            )}
          </p>
        </Part>
      )}
    </article>
  );
}

function Opened({ id }: { id: string }): VNode {
  return <Loaded query={useCall("decision", { id })}>{(decision) => <Details decision={decision} />}</Loaded>;
}

export function Decisions(): VNode {
  const { id, params } = useRoute();
  const [limit, more] = useLimit();
  const query = useCall(
    "decisions",
    { words: params.q?.trim() || undefined, current: Boolean(params.only), limit },
    { keepsLast: true },
  );
  const items = query.data?.items ?? [];
  useCursor(
    items.map((item) => item.id),
    id,
  );
  const list = (
    <Loaded query={query}>
      {({ omitted }) => (
        <>
          <ul>
            {items.map((item) => (
              <Row key={item.id} href={hrefOf("decisions", item.id, params)} isCurrent={item.id === id}>
                <span class="clamped">
                  <Prose text={chosenOf(item)} />
                </span>
                <span class="meta clamped">{item.title ?? item.context}</span>
                <span class="meta">
                  <Labels decision={item} />
                </span>
              </Row>
            ))}
          </ul>
          {items.length === 0 && (
            <Empty>
              {params.q ? (
                "No decision matches."
              ) : (
                <Prose text="No decision is recorded yet. Your agent records them as it works, and `waymark memory import` brings in the repository's own records." />
              )}
            </Empty>
          )}
          {more(omitted)}
        </>
      )}
    </Loaded>
  );
  return (
    <>
      <Heading title="Decisions" />
      <div class="filters">
        <Search label="Search decisions" />
        <Choice label="Standing" name="only" options={{ "": "All", current: "Only current" }} />
      </div>
      <Split list={list}>
        {id ? (
          <Opened key={id} id={id} />
        ) : (
          items.length > 0 && <Empty>Choose a decision to see its alternatives and reasons.</Empty>
        )}
      </Split>
    </>
  );
}
