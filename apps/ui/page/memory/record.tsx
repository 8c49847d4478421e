import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, type InputOf, type OutputOf, useCall } from "../api.ts";
import { useKeys } from "../keys.ts";
import { attempt, tell } from "../notices.tsx";
import { useChangeBanner } from "../parts/changed.tsx";
import { Loaded, Part, Prose, Tag } from "../parts/layout.tsx";
import { hrefOf, replaceRoute } from "../route.ts";
import { capitalised, channelName, kindName, moment, plural, statusName } from "../words.ts";
import { Editor, useEditing } from "./editor.tsx";
import { EvidenceList, Facts, Stops } from "./facts.tsx";

type Details = OutputOf<"record">;
type Change = InputOf<"changeRecord">["change"];

const IN_FORCE = ["active", "contested", "stale"];

async function change({ id, revision }: Details, wanted: Change): Promise<boolean> {
  const done = await attempt(() => call("changeRecord", { id, revision, change: wanted }));
  if (!done) return false;
  tell({ text: done.text });
  replaceRoute({ id: done.id });
  return true;
}

function Question({ record, about, close }: { record: Details; about: "retire" | "purge"; close(): void }): VNode {
  const { data: plan } = useCall("purgePreview", { id: record.id }, { enabled: about === "purge" });
  const text =
    about === "retire"
      ? "The agent will no longer be given this record. Its history stays."
      : plan && `${plan}\nThis cannot be undone.`;
  return (
    <div class="question" role="alertdialog" aria-label={`${capitalised(about)} this record?`}>
      <p class="text">{text}</p>
      <div class="actions">
        <button
          type="button"
          class="danger"
          disabled={!text}
          onClick={() => change(record, { action: about }).then(close)}
        >
          {about === "retire" ? "Retire it" : "Erase it for good"}
        </button>
        <button type="button" onClick={close}>
          Cancel
        </button>
      </div>
    </div>
  );
}

function Uses({ uses }: Details): VNode {
  const { stops, reminders, lastStopAt, lastReminderAt } = uses;
  return (
    <Part title="What it has done">
      <p>
        {lastStopAt ? `Stopped ${plural(stops, "call")}, last on ${moment(lastStopAt)}.` : "It has stopped no call."}
      </p>
      <p>
        {lastReminderAt
          ? `Recalled ${plural(reminders, "time")}, last on ${moment(lastReminderAt)}.`
          : "It has not been recalled for a message or a call."}
      </p>
    </Part>
  );
}

function Shown({ record }: { record: Details }): VNode {
  const { id, status, anchors, freshness, warning, successor } = record;
  const editing = useEditing(id);
  const [asking, setAsking] = useState<"retire" | "purge">();
  const changeBanner = useChangeBanner(editing.changed || asking ? record.revision : undefined);
  const isInForce = IN_FORCE.includes(status);
  const canCorrect = isInForce || status === "candidate";
  useKeys({ e: canCorrect && !editing.changed ? () => editing.set({}) : undefined });
  return (
    <article>
      <p class="meta">
        <Tag>{kindName(record.kind)}</Tag>
        <Tag tone={status === "active" ? "yes" : "no"}>{statusName(status)}</Tag>
        {record.shared && <Tag>shared</Tag>}
        <code>{id.slice(0, 8)}</code>
      </p>
      <h2 class="text">
        <Prose text={record.claim} />
      </h2>
      {record.reasons.map((reason) => (
        <p key={reason} class="meta">
          {capitalised(reason)}
        </p>
      ))}
      {successor && (
        <p>
          <a href={hrefOf(record.decision ? "decisions" : "memory", successor)}>See what took its place</a>
        </p>
      )}
      {changeBanner}
      {editing.changed ? (
        <Editor
          id={id}
          draft={record.draft}
          editing={editing}
          isBlocked={Boolean(changeBanner)}
          saveLabel={isInForce ? "Save" : "Save and approve"}
          save={(changed) => change(record, { action: "correct", changed })}
        />
      ) : (
        <>
          <div class="actions">
            {canCorrect && (
              <button type="button" onClick={() => editing.set({})}>
                Correct <kbd>e</kbd>
              </button>
            )}
            {isInForce && record.scope.level !== "global" && (
              <button type="button" onClick={() => change(record, { action: "share" })}>
                Share with the team
              </button>
            )}
            {isInForce && (
              <button type="button" onClick={() => setAsking("retire")}>
                Retire…
              </button>
            )}
            <button type="button" onClick={() => setAsking("purge")}>
              Purge…
            </button>
          </div>
          {asking && !changeBanner && <Question record={record} about={asking} close={() => setAsking(undefined)} />}
          <Facts record={record} />
          <Part title="What it stops">
            <Stops stops={record.stops} />
          </Part>
        </>
      )}
      <Uses {...record} />
      {anchors.length > 0 && (
        <Part title="The code that it rests on">
          <p>
            <Tag tone={freshness === "fresh" ? "yes" : "no"}>{freshness}</Tag>
            {warning}
          </p>
          {anchors.map(({ target }) => (
            <p key={target}>
              <code>{target}</code>
            </p>
          ))}
        </Part>
      )}
      <EvidenceList record={record} />
      <Part title="History">
        <ol class="history">
          {record.history.map(({ id, at, by, text }) => (
            <li key={id}>
              <span class="meta">
                {moment(at)} · {channelName(by)}
              </span>{" "}
              <span class="text">{capitalised(text)}</span>
            </li>
          ))}
        </ol>
      </Part>
    </article>
  );
}

export function RecordDetails({ id }: { id: string }): VNode {
  return <Loaded query={useCall("record", { id })}>{(record) => <Shown record={record} />}</Loaded>;
}
