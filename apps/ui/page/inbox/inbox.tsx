import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useCall } from "../api.ts";
import { useKeys } from "../keys.ts";
import { Empty, Heading, Loaded, Prose, Row, Split, useCursor, useLimit } from "../parts/layout.tsx";
import { hrefOf, replaceRoute, useRoute } from "../route.ts";
import { type Answer, canUndo, type Question, send, undo, type Verdict } from "./answers.ts";
import { History, Progress } from "./history.tsx";
import { Item, Labels } from "./item.tsx";
import { SharedFiles } from "./shared-files.tsx";

const FIRST_ITEMS = 3;

/**
 * The item that is open. It stays open when another arrives above it, so that a key never answers an item that was not
 * seen. If it leaves the inbox by another's hand, its last state is kept, and with it any form.
 */
function useOpenItem(items: readonly Question[], id: string | undefined): Question | undefined {
  const last = useRef<Question | undefined>(undefined);
  const wanted = id ?? last.current?.id;
  const listed = items.find((item) => item.id === wanted);
  last.current = listed ?? (id && id === last.current?.id ? last.current : id ? undefined : items[0]);
  return last.current;
}

export function Inbox(): VNode {
  const { id } = useRoute();
  const [limit, more, showMore] = useLimit();
  // Comparing an item with a large memory takes time, so the first few are shown without waiting for the rest.
  const [isStarted, setStarted] = useState(Boolean(id));
  const query = useCall("inbox", { limit: isStarted ? limit : FIRST_ITEMS }, { keepsLast: true });
  useEffect(() => setStarted(isStarted || query.isFetched), [query.isFetched]);
  // Answered items leave the list at once, before the server is asked for it again.
  const [answered, setAnswered] = useState<readonly string[]>([]);
  useEffect(() => setAnswered([]), [query.dataUpdatedAt]);
  const items = query.data?.items.filter((item) => !answered.includes(item.id)) ?? [];
  const open = useOpenItem(items, id);
  // An address may name an item that is further down than the list goes.
  const isFurther = Boolean(id && !open && query.data?.omitted);
  useEffect(() => void (isFurther && showMore()), [isFurther, query.data]);
  const [ticked, setTicked] = useState<readonly Question[]>([]);
  const chosen = ticked.filter((one) => items.some((item) => item.id === one.id));
  const isTicked = (item: Question): boolean => chosen.some((one) => one.id === item.id);
  const toggle = (item: Question): void =>
    setTicked(isTicked(item) ? chosen.filter((one) => one.id !== item.id) : [...chosen, item]);
  const isSending = useRef(false);

  async function answer(
    questions: readonly Question[],
    verdict: Verdict,
    changed?: Answer["changed"],
  ): Promise<boolean> {
    if (isSending.current || questions.length === 0) return false;
    isSending.current = true;
    const applied = await send(questions, verdict, changed);
    isSending.current = false;
    setTicked([]);
    setAnswered([...answered, ...applied]);
    if (open && applied.includes(open.id)) {
      const isLeft = (item: Question): boolean => !applied.includes(item.id);
      const next = items.slice(items.indexOf(open) + 1).find(isLeft) ?? items.findLast(isLeft);
      replaceRoute({ id: next?.id });
    }
    return applied.length === questions.length;
  }

  const inBulk = (verdict: Verdict): (() => void) | undefined =>
    chosen.length > 0 ? () => answer(chosen, verdict) : undefined;
  useCursor(
    items.map((item) => item.id),
    open?.id,
  );
  useKeys({ a: inBulk("approve"), r: inBulk("reject"), d: inBulk("defer"), s: open && (() => toggle(open)), u: undo });

  const list = (
    <>
      <div class="bulk">
        <label class="check">
          <input
            type="checkbox"
            checked={chosen.length === items.length}
            onChange={(event) => setTicked(event.currentTarget.checked ? items : [])}
          />{" "}
          {chosen.length > 0 ? `${chosen.length} selected` : "Select all"}
        </label>
        {chosen.length > 0 && (
          <>
            <button type="button" onClick={inBulk("approve")}>
              Approve
            </button>
            <button type="button" onClick={inBulk("reject")}>
              Reject
            </button>
            <button type="button" onClick={inBulk("defer")}>
              Hide
            </button>
          </>
        )}
      </div>
      <ul>
        {items.map((item) => (
          <Row
            key={item.id}
            href={hrefOf("inbox", item.id)}
            isCurrent={item.id === open?.id}
            lead={
              <input
                type="checkbox"
                aria-label={`Select ${item.claim.slice(0, 80)}`}
                checked={isTicked(item)}
                onChange={() => toggle(item)}
              />
            }
          >
            <span class="clamped">
              <Prose text={item.claim} />
            </span>
            <span class="meta">
              <Labels question={item} />
            </span>
          </Row>
        ))}
      </ul>
      {more(query.data?.omitted ?? 0)}
    </>
  );
  return (
    <>
      <Heading title="Inbox">
        <p class="meta keys">
          <kbd>j</kbd> <kbd>k</kbd> move · <kbd>s</kbd> select
        </p>
        {canUndo() && (
          <button type="button" onClick={undo}>
            Undo last <kbd>u</kbd>
          </button>
        )}
      </Heading>
      <SharedFiles />
      <Progress />
      <Loaded query={query}>
        {() =>
          items.length === 0 && !open ? (
            <History />
          ) : (
            <Split list={list}>
              {open ? (
                <Item
                  key={open.id}
                  question={open}
                  isGone={!items.includes(open)}
                  takesKeys={chosen.length === 0}
                  answer={(verdict, changed) => answer([open], verdict, changed)}
                />
              ) : (
                <Empty>
                  {isFurther ? "That item is not among those listed so far." : "That item is no longer in the inbox."}
                </Empty>
              )}
            </Split>
          )
        }
      </Loaded>
    </>
  );
}
