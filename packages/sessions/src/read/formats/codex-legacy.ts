// Under `history_mode: "legacy"`, and in earlier releases, a command is written only as the model's call and its result.
import { type Json, objectOf, stringOf, textOf } from "../json.ts";
import { describeCall, toolTurn } from "./call.ts";
import type { Found, ReaderState } from "./format.ts";

const MAX_WAITING = 128;
/** What Codex puts before a command's output. */
const HEAD =
  /^(?:(?:Chunk ID|Wall time|Process |Exit code|Original token count|Total output lines|Script ).*\n)+Output:\n*/;

/** The text that the model gave the shell, without the `bash -lc` that Codex puts before it. */
export function commandOf(item: Json): string {
  const argv = Array.isArray(item.command) ? item.command.map(stringOf) : [stringOf(item.command)];
  return argv.length === 3 && /^-l?c$|^-Command$/.test(argv[1] ?? "") ? (argv[2] ?? "") : argv.join(" ");
}

function parsed(text: string): Json {
  try {
    return text.startsWith("{") ? objectOf(JSON.parse(text)) : {};
  } catch {
    return {};
  }
}

function callOf(item: Json): string {
  const name = [item.namespace, item.name].map(stringOf).filter(Boolean).join("__");
  const input = stringOf(item.input);
  if (name === "apply_patch") {
    const files = input.match(/(?<=^\*\*\* (?:Add|Update|Delete) File: ).+/gm) ?? [];
    return describeCall("edit", { path: files.join(" ") });
  }
  if (input) return describeCall(name, { script: input });
  const args = item.action ? objectOf(item.action) : parsed(stringOf(item.arguments));
  const command = stringOf(args.cmd) || commandOf(args);
  return describeCall(name, command ? { command } : args);
}

/** The turn that a `response_item` completes, if any. */
export function readResponseItem(item: Json, state: ReaderState, offset: number): Found | undefined {
  const id = stringOf(item.call_id);
  const type = stringOf(item.type);
  if (!id) return undefined;
  if (type.endsWith("_call")) {
    state.calls = [...(state.calls ?? []), { id, call: callOf(item), offset }].slice(-MAX_WAITING);
    return undefined;
  }
  const waiting = type.endsWith("_call_output") ? state.calls?.findLast((call) => call.id === id) : undefined;
  if (!waiting) return undefined;
  state.calls = state.calls?.filter((call) => call !== waiting);
  const raw = textOf(item.output);
  // The earliest form is JSON.
  const { output = raw, metadata } = parsed(raw);
  const text = typeof output === "string" ? output : raw;
  const [head = ""] = HEAD.exec(text) ?? [];
  const code = /(?:exited with code|Exit code:) (\d+)/.exec(head)?.[1];
  const turn = toolTurn(id, waiting.call, text.slice(head.length), code ? Number(code) : objectOf(metadata).exit_code);
  return turn && { ...turn, context: waiting.offset };
}
