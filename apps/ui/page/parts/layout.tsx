// The pieces that every view is made of.
import type { UseQueryResult } from "@tanstack/preact-query";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { statusError, Unreachable } from "../api.ts";
import { useKeys } from "../keys.ts";
import { hrefOf, replaceRoute, useRoute } from "../route.ts";
import { count } from "../words.ts";

type Children = { children?: ComponentChildren };

/** What a call gave. The last answer stays while the server is away, so that a form in it does too. */
export function Loaded<T>({
  query,
  slowly,
  children,
}: {
  query: UseQueryResult<T>;
  /** What to say meanwhile, if it can take seconds. */
  slowly?: string;
  children(data: T): ComponentChildren;
}): VNode {
  const { data, error } = query;
  // What stops every view is told once, at the top of the page.
  const isTold = error instanceof Unreachable || error?.message === statusError();
  return (
    <>
      {error && !isTold && (
        <p role="alert" class="banner text">
          <Prose text={error.message} />
        </p>
      )}
      {data === undefined
        ? !error && (
            <p class="meta" aria-busy="true">
              {slowly ?? "Loading…"}
            </p>
          )
        : children(data)}
    </>
  );
}

export function Heading({
  title,
  tabs = {},
  children,
}: { title: string; tabs?: Record<string, string> } & Children): VNode {
  const { view } = useRoute();
  return (
    <div class="heading">
      <h1>{title}</h1>
      {Object.entries(tabs).map(([name, label]) => (
        <a key={name} class="tab" href={hrefOf(name)} aria-current={name === view ? "page" : undefined}>
          {label}
        </a>
      ))}
      {children}
    </div>
  );
}

/** A list beside the item that is open. A narrow window shows one or the other. */
export function Split({ list, children }: { list: ComponentChildren } & Children): VNode {
  const { view, id, params } = useRoute();
  const detail = useRef<HTMLElement>(null);
  // Each item is read from its top. In a narrow window it is the page that scrolls.
  useLayoutEffect(() => {
    if (id) for (const scroller of [detail.current, window]) scroller?.scrollTo(0, 0);
  }, [id]);
  return (
    <div class={id ? "split open" : "split"}>
      <button type="button" class="skip" onClick={() => detail.current?.focus()}>
        Skip to the open item
      </button>
      <section class="list" aria-label="List">
        {list}
      </section>
      <section ref={detail} class="detail" aria-label="Details" tabIndex={-1}>
        <a class="back" href={hrefOf(view, undefined, params)}>
          ← Back to the list
        </a>
        {children}
      </section>
    </div>
  );
}

export function Row({
  href,
  isCurrent,
  lead,
  children,
}: { href: string; isCurrent: boolean; lead?: VNode } & Children): VNode {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isCurrent) row.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);
  return (
    <li ref={row} class={isCurrent ? "row current" : "row"}>
      {lead}
      <a href={href} aria-current={isCurrent || undefined}>
        {children}
      </a>
    </li>
  );
}

/** Lets `j` and `k` move through a list. */
export function useCursor(ids: readonly string[], current: string | undefined): void {
  const at = ids.indexOf(current ?? "");
  const moveTo = (id: string | undefined): void => void (id && replaceRoute({ id, params: { line: undefined } }));
  useKeys({ j: () => moveTo(ids[at + 1]), k: () => moveTo(ids[at - 1]) });
}

const PAGE_ROWS = 50;
const MAX_ROWS = 2000;

/** How many rows to ask for, the button that asks for more, and what that button does. */
export function useLimit(): [limit: number, more: (omitted: number) => VNode | false, showMore: () => void] {
  const [limit, setLimit] = useState(PAGE_ROWS);
  const showMore = (): void => setLimit(Math.min(MAX_ROWS, limit * 3));
  const more = (omitted: number): VNode | false =>
    omitted > 0 && (
      <p class="more meta">
        {count(omitted)} more.{" "}
        {limit < MAX_ROWS && (
          <button type="button" onClick={showMore}>
            Show more
          </button>
        )}
      </p>
    );
  return [limit, more, showMore];
}

export const Tag = ({ tone = "", children }: { tone?: "" | "yes" | "no" | "note" } & Children): VNode => (
  <span class={`tag ${tone}`}>{children}</span>
);

export const Part = ({ title, children }: { title: string } & Children): VNode => (
  <div class="part">
    <h3>{title}</h3>
    {children}
  </div>
);

export const Empty = ({ children }: Children): VNode => <div class="empty">{children}</div>;

/** Text in which what stands between backticks is code. Every character stays text. */
export function Prose({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? <code key={part}>{part}</code> : part))}</>;
}

/** Text that may be wide or long, which the keyboard can scroll. */
export const Scrolled = ({ label, children }: { label: string } & Children): VNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: without focus, no key can scroll it.
  <section class="scrolled" aria-label={label} tabIndex={0}>
    {children}
  </section>
);
