import type { VNode } from "preact";
import type { OutputOf } from "../api.ts";
import { moment } from "../words.ts";

type Turn = OutputOf<"turns">["items"][number];

const LONG_CHARS = 700;

function speakerOf({ role, typed }: Turn): string {
  if (role === "user") return typed ? "You" : "A prompt that you did not type";
  return role === "tool" ? "Tool" : "Agent";
}

function Marked({ text, quote = "" }: { text: string; quote?: string }): VNode {
  const at = quote ? text.indexOf(quote) : -1;
  if (at < 0) return <>{text}</>;
  return (
    <>
      {text.slice(0, at)}
      <mark>{quote}</mark>
      {text.slice(at + quote.length)}
    </>
  );
}

function Said({ turn, isMarked, quote }: { turn: Turn; isMarked: boolean; quote?: string }): VNode {
  const { role, text } = turn;
  if (isMarked)
    return (
      <p class="text">
        <Marked text={text} quote={quote} />
      </p>
    );
  const [first = ""] = text.split("\n");
  const lead = role === "tool" ? first.slice(0, 160) : text.slice(0, LONG_CHARS / 2);
  if (role !== "tool" && text.length <= LONG_CHARS) return <p class="text">{text}</p>;
  return (
    <details>
      <summary>
        <span class="lead">
          {lead}
          {role !== "tool" && "…"}
        </span>
      </summary>
      <p class="text">{text}</p>
    </details>
  );
}

/** A run of a conversation. The turn on `line` stands out, and so does `quote` in it. */
export function Turns({ turns, line, quote }: { turns: readonly Turn[]; line?: number; quote?: string }): VNode {
  return (
    <ol class="turns">
      {turns.map((turn) => (
        <li key={turn.line} class={`turn ${turn.role}${turn.line === line ? " marked" : ""}`}>
          {turn.role !== "tool" && (
            <p class="meta">
              {speakerOf(turn)} · {moment(turn.timestamp)}
            </p>
          )}
          <Said turn={turn} isMarked={turn.line === line} quote={quote} />
        </li>
      ))}
    </ol>
  );
}
