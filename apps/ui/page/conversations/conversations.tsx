import type { VNode } from "preact";
import { SELDOM_MS, useCall } from "../api.ts";
import { Search } from "../parts/filters.tsx";
import { Empty, Heading, Loaded, Row, Split, Tag, useCursor, useLimit } from "../parts/layout.tsx";
import { hrefOf, useRoute } from "../route.ts";
import { hostName, moment, plural } from "../words.ts";
import { Conversation } from "./conversation.tsx";

export const CONVERSATION_TABS = { conversations: "History", captures: "Command output" };

function Recent(): VNode {
  const { id } = useRoute();
  const [limit, more] = useLimit();
  const query = useCall("conversations", { limit }, { every: SELDOM_MS, keepsLast: true });
  useCursor(query.data?.items.map((item) => item.id) ?? [], id);
  return (
    <Loaded
      query={query}
      slowly="Reading your history. The first time takes a few seconds for each few hundred conversations."
    >
      {({ items, omitted, problems }) => (
        <>
          <ul>
            {items.map((item) => (
              <Row key={item.file} href={hrefOf("conversations", item.id)} isCurrent={item.id === id}>
                <span class="clamped">{item.title || "Untitled"}</span>
                <span class="meta">
                  <Tag>{hostName(item.host)}</Tag>
                  {moment(item.updatedAt)} · {plural(item.counts.user, "message")}
                </span>
              </Row>
            ))}
          </ul>
          {items.length === 0 && (
            <Empty>No conversation of Claude Code, Codex or Pi was found for this repository.</Empty>
          )}
          {more(omitted)}
          {problems.slice(0, 3).map((problem) => (
            <p key={problem} class="more meta">
              {problem}
            </p>
          ))}
        </>
      )}
    </Loaded>
  );
}

function Hits({ words }: { words: string }): VNode {
  const { id, params } = useRoute();
  const [limit, more] = useLimit();
  return (
    <Loaded query={useCall("searchConversations", { words, limit }, { every: SELDOM_MS, keepsLast: true })}>
      {({ items, omitted }) => (
        <>
          <ul>
            {items.map(({ session, line, snippet, title, host, timestamp }) => (
              <Row
                key={`${session} ${line}`}
                href={hrefOf("conversations", session, { q: words, line: String(line) })}
                isCurrent={session === id && String(line) === params.line}
              >
                <span class="clamped">{snippet}</span>
                <span class="meta clamped">
                  <Tag>{hostName(host)}</Tag>
                  {moment(timestamp)} · {title}
                </span>
              </Row>
            ))}
          </ul>
          {items.length === 0 && <Empty>Nothing that was said or run matches.</Empty>}
          {more(omitted)}
        </>
      )}
    </Loaded>
  );
}

export function Conversations(): VNode {
  const { id, params } = useRoute();
  const words = params.q?.trim();
  return (
    <>
      <Heading title="Conversations" tabs={CONVERSATION_TABS} />
      <div class="filters">
        <Search label="Search what was said and run" />
      </div>
      <Split list={words ? <Hits words={words} /> : <Recent />}>
        {id && <Conversation key={id} id={id} line={Number(params.line) || undefined} />}
      </Split>
    </>
  );
}
