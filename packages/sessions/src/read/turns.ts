// Makes searchable turns from a format's events: masked, shortened, and with each call joined to its result.
import { asArguments, type ToolCall } from "@x/core/internal";
import type { TranscriptTurn } from "../turn.ts";
import { cleanCall, cleanMessage, cleanRequest, cleanResult, isOwnCall } from "./clean.ts";
import {
  type Format,
  MAX_WAITING,
  type ReaderState,
  type ResultEvent,
  type TranscriptEvent,
} from "./formats/format.ts";
import { type Json, stringOf } from "./json.ts";

/** A turn, before it is given its place in the conversation. */
export interface Found extends Pick<TranscriptTurn, "role" | "text"> {
  id?: string;
  typed?: boolean;
  /** The offset of an earlier line that must be read first to get this turn again. */
  context?: number;
}

export type Roles = ReadonlyArray<TranscriptTurn["role"]>;

const ALL_ROLES: Roles = ["user", "assistant", "tool"];

/** A tool call in a line or so; empty if it is one of Waymark's own. */
function describeCall(call: ToolCall): string {
  const { name = "" } = call;
  const args = asArguments(call.args) ?? {};
  const command = call.kind === "shell" ? call.command : stringOf(args.command);
  const paths = "paths" in call ? call.paths.join(" ") : stringOf(args.file_path ?? args.path);
  const text = command ? `$ ${command}` : `${name} ${paths || JSON.stringify(args)}`;
  // A script that edits files may call Waymark too.
  return [name, text, stringOf(args.input)].some(isOwnCall) ? "" : cleanCall(text);
}

function toolTurn(result: ResultEvent, state: ReaderState): Found | undefined {
  const waiting = state.calls?.findLast(({ id }) => id === result.callId);
  state.calls = state.calls?.filter((call) => call !== waiting);
  // Without its call, a result cannot be told from one of Waymark's own.
  const call = waiting?.call ?? (result.call && describeCall(result.call));
  if (!call) return undefined;
  const status = result.exitCode ? `\n[exit ${result.exitCode}]` : "";
  const text = `${call}\n${cleanResult(result.output ?? result.text, call)}`.trimEnd() + status;
  return { role: "tool", text, context: waiting?.offset };
}

/** Masking is most of the work, so none is done for a role that is not wanted. */
function turnOf(event: TranscriptEvent, state: ReaderState, offset: number, roles: Roles): Found | undefined {
  if (event.type === "user" && roles.includes("user")) {
    return { role: "user", text: cleanRequest(event.text), typed: event.typed };
  }
  if (event.type === "result" && roles.includes("tool")) return toolTurn(event, state);
  if (event.type !== "reply") return undefined;
  if (roles.includes("tool")) {
    const calls = (event.calls ?? []).map((call) => ({ id: call.id, call: describeCall(call), offset }));
    state.calls = [...(state.calls ?? []), ...calls].slice(-MAX_WAITING);
  }
  return roles.includes("assistant") ? { role: "assistant", text: cleanMessage(event.text ?? "") } : undefined;
}

/** The turn on a line, if it has one. */
export function readTurn(
  format: Format,
  entry: Json,
  state: ReaderState = {},
  offset = 0,
  roles = ALL_ROLES,
): Found | undefined {
  for (const event of format.read(entry, state)) {
    if (event.only === "context") continue;
    const turn = turnOf(event, state, offset, roles);
    if (turn?.text) return { ...turn, id: event.id };
  }
  return undefined;
}
