import { QueryClientProvider, useQuery } from "@tanstack/preact-query";
import { render, type VNode } from "preact";
import { useEffect } from "preact/hooks";
import { call, queries, SELDOM_MS, useCall } from "./api.ts";
import { Bill } from "./bill.tsx";
import { Captures } from "./conversations/captures.tsx";
import { Conversations } from "./conversations/conversations.tsx";
import { Decisions } from "./decisions.tsx";
import { Inbox } from "./inbox/inbox.tsx";
import { Memory } from "./memory/memory.tsx";
import { TryOut } from "./memory/try-out.tsx";
import { Notices } from "./notices.tsx";
import { Prose } from "./parts/layout.tsx";
import { hrefOf, useRoute } from "./route.ts";
import "./page.css";

/** `under` is the entry of the menu that a view belongs to. */
const VIEWS: Record<string, { title: string; View(): VNode; under?: string }> = {
  inbox: { title: "Inbox", View: Inbox },
  memory: { title: "Memory", View: Memory },
  try: { title: "Try memory", View: TryOut, under: "memory" },
  decisions: { title: "Decisions", View: Decisions },
  conversations: { title: "Conversations", View: Conversations },
  captures: { title: "Command output", View: Captures, under: "conversations" },
  bill: { title: "Bill", View: Bill },
};

function Repositories({ view }: { view: string }): VNode | null {
  const { project } = useRoute();
  // Asked of no repository, so that there is a way out of one that has gone.
  const { data: items } = useQuery({
    queryKey: ["projects"],
    queryFn: () => call("projects", {}, ""),
    refetchInterval: SELDOM_MS,
  });
  if (!items) return null;
  const current = project ?? items[0]?.key;
  const isTwin = (name: string): boolean => items.filter((each) => each.name === name).length > 1;
  return (
    <select
      aria-label="Repository"
      title={items.find(({ key }) => key === current)?.root}
      value={current}
      onChange={({ currentTarget }) => location.assign(hrefOf(view, undefined, { project: currentTarget.value }))}
    >
      {items.map(({ key, name, root }) => (
        <option key={key} value={key}>
          {isTwin(name) ? root : name}
        </option>
      ))}
    </select>
  );
}

function Page(): VNode {
  const route = useRoute();
  const view = Object.hasOwn(VIEWS, route.view) ? route.view : "inbox";
  const { title, View, under = view } = VIEWS[view] as (typeof VIEWS)[string];
  const { data: status, error } = useCall("status", {});
  useEffect(() => {
    document.title = `${title} · Waymark`;
  }, [title]);
  const menu = Object.entries(VIEWS).filter(([, entry]) => !entry.under);
  return (
    <>
      <header class="top">
        <strong class="brand">
          <img src="icon.svg" alt="" /> Waymark
        </strong>
        <nav class="menu" aria-label="Views">
          {menu.map(([name, entry]) => (
            <a key={name} href={hrefOf(name)} aria-current={name === under ? "page" : undefined}>
              {entry.title}
              {name === "inbox" && Boolean(status?.waiting) && <span class="count">{status?.waiting}</span>}
            </a>
          ))}
        </nav>
        <Repositories view={view} />
      </header>
      <main>
        {error && (
          <p role="alert" class="banner text">
            <Prose text={error.message} />
          </p>
        )}
        {status?.problems.map((problem) => (
          <p key={problem} role="alert" class="banner text">
            <Prose
              text={`Part of a store is damaged, and the rest is shown. \`waymark doctor\` says what to do.\n${problem}`}
            />
          </p>
        ))}
        <View key={route.project} />
      </main>
      <Notices />
    </>
  );
}

render(
  <QueryClientProvider client={queries}>
    <Page />
  </QueryClientProvider>,
  document.body,
);
