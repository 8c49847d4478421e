import type { VNode } from "preact";
import { type InputOf, type OutputOf, useCall } from "../api.ts";
import { Choice, Search } from "../parts/filters.tsx";
import { Empty, Heading, Loaded, Prose, Row, Split, Tag, useCursor, useLimit } from "../parts/layout.tsx";
import { hrefOf, useRoute } from "../route.ts";
import { capitalised, kindName, plural, statusName } from "../words.ts";
import { RecordDetails } from "./record.tsx";

export const MEMORY_TABS = { memory: "Records", try: "Try a message or a command" };

const STANDINGS = { "": "In force", doubtful: "In doubt", unreviewed: "Unreviewed", retired: "Out of use" };
const LEVELS = { "": "Any scope", project: "This repository", branch: "One branch", global: "Every repository" };

function Summary({ claim, kind, status, stops, uses, shared }: OutputOf<"records">["items"][number]): VNode {
  return (
    <>
      <span class="clamped">
        <Prose text={claim} />
      </span>
      <span class="meta">
        <Tag>{kindName(kind)}</Tag>
        {status !== "active" && <Tag tone="no">{statusName(status)}</Tag>}
        {stops.length > 0 && <Tag tone="note">stops calls</Tag>}
        {shared && <Tag>shared</Tag>}
        {[uses.stops > 0 && plural(uses.stops, "stop"), uses.reminders > 0 && plural(uses.reminders, "reminder")]
          .filter(Boolean)
          .join(" · ")}
      </span>
    </>
  );
}

export function Memory(): VNode {
  const { id, params } = useRoute();
  const [limit, more] = useLimit();
  const { q: words, standing, kind, level, stops } = params;
  const filter = { words, standing, kind, level, enforcing: Boolean(stops), limit } as InputOf<"records">;
  const query = useCall("records", filter, { keepsLast: true });
  const { items = [], kinds = [] } = query.data ?? {};
  useCursor(
    items.map((item) => item.id),
    id,
  );
  const isFiltered = Boolean(words || standing || kind || level || stops);
  const list = (
    <Loaded query={query}>
      {({ omitted }) => (
        <>
          <ul>
            {items.map((item) => (
              <Row key={item.id} href={hrefOf("memory", item.id, params)} isCurrent={item.id === id}>
                <Summary {...item} />
              </Row>
            ))}
          </ul>
          {items.length === 0 && (
            <Empty>
              {isFiltered ? (
                "No record matches."
              ) : (
                <Prose text="Nothing is remembered yet. Approve something in the inbox, tell your agent a rule, or run `waymark memory add`." />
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
      <Heading title="Memory" tabs={MEMORY_TABS} />
      <div class="filters">
        <Search label="Search memory" />
        <Choice label="Standing" name="standing" options={STANDINGS} />
        <Choice
          label="Kind"
          name="kind"
          options={{ "": "Any kind", ...Object.fromEntries(kinds.map((each) => [each, capitalised(kindName(each))])) }}
        />
        <Choice label="Scope" name="level" options={LEVELS} />
        <Choice label="Effect" name="stops" options={{ "": "Any effect", yes: "Stops calls" }} />
      </div>
      <Split list={list}>
        {id ? (
          <RecordDetails key={id} id={id} />
        ) : (
          items.length > 0 && <Empty>Choose a record to see its evidence, its history and what it has done.</Empty>
        )}
      </Split>
    </>
  );
}
