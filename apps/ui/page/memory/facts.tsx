// What the inbox and the memory both show of a record.
import type { VNode } from "preact";
import { type InputOf, type OutputOf, useCall } from "../api.ts";
import { Part, Prose } from "../parts/layout.tsx";
import { Turns } from "../parts/turns.tsx";
import { hrefOf } from "../route.ts";
import { capitalised, channelName, day, plural, scopeName } from "../words.ts";

export type MemoryRecord = OutputOf<"inbox">["items"][number]["item"]["conflicts"][number];
type Evidence = MemoryRecord["evidence"][number];

export function Facts({ record }: { record: MemoryRecord }): VNode {
  const { scope, when, exceptions, provenance, createdAt, decision } = record;
  const rows = {
    Question: decision?.question,
    "Instead of": decision?.alternatives.join("; "),
    Because: decision?.reason,
    "Chosen by": decision && (decision.maker === "human" ? "a person" : "the agent"),
    "Holds in": scopeName(scope),
    Except: exceptions.join("; "),
    "Comes up with": [...(when?.words ?? []), ...(when?.commands ?? []).map((line) => `\`${line}\``)].join(", "),
    From: `${channelName(provenance.channel)}, ${day(createdAt)}`,
  };
  return (
    <dl>
      {Object.entries(rows).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <Prose text={value} />
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** A quotation among the turns around it, or alone if its conversation is no longer there. */
function Quotation({ evidence, id, line }: { evidence: Evidence; id: string; line: number }): VNode {
  const { data } = useCall("turns", { id, around: line, limit: 4 }, { every: false });
  const isThere = data?.items.some((turn) => turn.line === line);
  if (!data || !isThere) return <blockquote class="text">{evidence.excerpt}</blockquote>;
  return (
    <div class="quoted">
      <Turns turns={data.items} line={line} quote={evidence.excerpt} />
      <a href={hrefOf("conversations", id, { line: String(line) })}>Open “{data.session.title.slice(0, 60)}”</a>
    </div>
  );
}

function Piece({ evidence }: { evidence: Evidence }): VNode {
  const { kind, ref, lines, excerpt, command, status } = evidence;
  if (ref && lines && (kind === "quote" || kind === "note"))
    return <Quotation evidence={evidence} id={ref} line={Number(lines)} />;
  return (
    <>
      <blockquote class={kind === "capture" ? "text code" : "text"}>{excerpt}</blockquote>
      {kind === "capture" && ref && (
        <p class="meta">
          <a href={hrefOf("captures", ref)}>{command ?? ref}</a> {status}
        </p>
      )}
      {kind === "file" && <p class="meta">{ref}</p>}
    </>
  );
}

export function EvidenceList({ record: { evidence } }: { record: MemoryRecord }): VNode {
  return (
    <Part title="Evidence">
      {evidence.length === 0 && <p class="meta">None was given.</p>}
      {evidence.map((piece) => (
        <Piece key={`${piece.ref} ${piece.lines} ${piece.excerpt}`} evidence={piece} />
      ))}
    </Part>
  );
}

/** What a record would stop, with the changes in a form if there are any, and where it would have done so. */
export function Firings({ id, changed }: InputOf<"tryDraft">): VNode | null {
  const { data, error } = useCall("tryDraft", { id, changed }, { every: false, keepsLast: Boolean(changed) });
  if (error) return <p class="meta">{error.message}</p>;
  if (!data) return <p class="meta">Trying it on past conversations…</p>;
  const { stops, firings } = data;
  return (
    <>
      {changed && <Stops stops={stops} />}
      {firings && firings.of > 0 && (
        <p>
          It would have stopped {firings.count === 0 ? "no call" : plural(firings.count, "call")} in the last{" "}
          {plural(firings.of, "conversation")}.
        </p>
      )}
      {firings?.examples.map(({ what, at, conversation }) => (
        <p key={what} class="example">
          <code>{what}</code> <a href={hrefOf("conversations", conversation)}>{day(at)}</a>
        </p>
      ))}
    </>
  );
}

export function Stops({ stops }: { stops: readonly string[] }): VNode {
  if (stops.length === 0) return <p class="meta">Nothing. It is only given as advice.</p>;
  return (
    <>
      {stops.map((line) => (
        <p key={line}>
          <Prose text={`${capitalised(line)}.`} />
        </p>
      ))}
    </>
  );
}
