// Shrinking a result as it arrives, which is all that some hosts allow. A file that the agent asked to read stays whole.
import { byteLength } from "@x/core/internal";
import type { Compacted } from "@x/ctx-store/compact";
import type { ToolCall } from "@x/handoff";
import type { Agent } from "../../conversation/agent.ts";
import { originOfResult, textForModel } from "../exit/exit.ts";
import { readShellCall } from "../gate/inspect.ts";
import { callReader } from "../history/calls.ts";
import { labelOf } from "../history/stubs.ts";
import { keepResult, noteCapture } from "./kept-results.ts";
import { asksForSource, looksLikeSource } from "./source.ts";

type Reader = Pick<Agent, "libraries" | "state">;

/** A result's shorter text, and the capture that has all of it. */
export interface Shrunk {
  text: string;
  capture: string;
}

const SEARCHES = /^(rg|ag|ack|[ef]?grep|git)$/;

function withPointer({ text, whole }: Compacted, capture: string): Shrunk {
  return { capture, text: whole ? text : `${text}\n[More: waymark_output with id ${capture} and lines or search]` };
}

/** For a shell line's output that would otherwise arrive as it is. `text` is already masked. */
export async function shrinkShellOutput(
  agent: Reader,
  command: string,
  { text, capture }: Shrunk,
): Promise<Shrunk | undefined> {
  const { compactResult } = await import("@x/ctx-store/compact");
  const compacted = compactResult(text);
  if (!compacted) return undefined;
  const { review } = await readShellCall(agent, { command });
  const printsFile = review.commands.some(({ reads, program }) => reads.length > 0 && !SEARCHES.test(program));
  if (printsFile || /\bgit\b.*\b(show|cat-file)\b/.test(command)) return undefined;
  const captures = await agent.libraries.captures();
  captures.ledger.record({ kind: "trimmed", hostBytes: byteLength(text), shownBytes: byteLength(compacted.text) });
  return withPointer(compacted, capture);
}

/** For the result of an MCP server's or an extension's tool. */
export async function shrinkToolResult(agent: Reader, call: ToolCall, text: string): Promise<Shrunk | undefined> {
  const { libraries } = agent;
  const { compactResult } = await import("@x/ctx-store/compact");
  const { name = "" } = call;
  const isOurs = /waymark/.test(name);
  // A tool with no name could be anything, so its prose may be the user's answer.
  const how = { cutProse: name !== "" && !looksLikeSource(text) };
  if (isOurs || asksForSource(call) || agent.state.read().paused) return undefined;
  if (!compactResult(text, how)) return undefined;
  const factsOf = await callReader(libraries);
  const compacted = factsOf(call).keep
    ? undefined
    : compactResult(textForModel(agent, text, originOfResult(libraries, call)), how);
  if (!compacted) return undefined;
  const capture = await keepResult(libraries, { label: labelOf(call), text }, { call });
  noteCapture(agent, capture, call.id);
  const captures = await libraries.captures();
  captures.ledger.record({ kind: "trimmed", hostBytes: byteLength(text), shownBytes: byteLength(compacted.text) });
  return withPointer(compacted, capture);
}
