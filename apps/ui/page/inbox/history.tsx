// What an empty inbox shows: what to do next, and the offer to learn from past conversations.
import type { VNode } from "preact";
import { call, useCall } from "../api.ts";
import { attempt } from "../notices.tsx";
import { Loaded, Prose } from "../parts/layout.tsx";
import { hostName } from "../words.ts";

const start = (withModels: boolean): Promise<unknown> => attempt(() => call("startReading", { withModels }));

function Offer(): VNode {
  return (
    <Loaded query={useCall("historyOffer", {}, { every: false })}>
      {({ text, calls }) =>
        text ? (
          <>
            <p class="text">{text}</p>
            <div class="actions">
              {calls > 0 && (
                <button type="button" class="primary" onClick={() => start(true)}>
                  Read them
                </button>
              )}
              <button type="button" onClick={() => start(false)}>
                Find stated rules, with no model
              </button>
            </div>
          </>
        ) : (
          <p class="meta">No conversation of this repository is left to read.</p>
        )
      }
    </Loaded>
  );
}

/** A reading that is under way. It stays in sight as its findings fill the inbox. */
export function Progress(): VNode | null {
  const { isRunning, progress } = useCall("reading", {}).data ?? {};
  if (!isRunning) return null;
  return (
    <div class="shared actions">
      <progress aria-label="Conversations read" value={progress?.done} max={progress?.total} />
      {progress
        ? `Read ${progress.done} of ${progress.total} conversations of ${hostName(progress.host)}.`
        : "Reading past conversations…"}
      <button type="button" onClick={() => attempt(() => call("stopReading", {}))}>
        Stop
      </button>
    </div>
  );
}

export function History(): VNode {
  const isEmpty = useCall("records", { limit: 1 }).data?.items.length === 0;
  const { isRunning, outcome } = useCall("reading", {}).data ?? {};
  return (
    <div class="single">
      <article>
        <h2>{isEmpty ? "Nothing is remembered here yet" : "Nothing waits for you"}</h2>
        <p>What Waymark learns from your conversations waits here until you approve it.</p>
        {isEmpty && (
          <ol class="steps">
            <li>
              <Prose text="Add Waymark to your agent: `waymark install claude`, `codex` or `pi`." />
            </li>
            <li>Work as usual. A rule that you state, even in passing, turns up here.</li>
            <li>
              <Prose text="To bring in what other tools have remembered, run `waymark memory import`." />
            </li>
          </ol>
        )}
      </article>
      {!isRunning && (
        <article>
          <h2>Learn from past conversations</h2>
          {outcome && <p class="text">{outcome}</p>}
          <Offer />
        </article>
      )}
    </div>
  );
}
