// What one event of a thread leaves for a later one. Only events that never overlap use it.
import { join } from "node:path";
import { fileState, resolveHome, type StateStorage } from "@x/core";
import type { Action } from "@x/harness";
import { replyFor, textFor } from "@x/host-kit/hooks";
import type { ClaudeCall } from "./event.ts";

interface Held {
  /** Text for the model that did not fit in an earlier reply. */
  rest?: string;
  /** What the mod is to replace the context with. */
  summary?: string;
  /** The inbox item that the mod is to put to the person. */
  toConfirm?: string;
  /** The time up to which typed prompts have been learnt from. */
  learntUntil?: string;
  /** When the session was forked, until it has been given its parent's pages. */
  forkedAt?: string;
}

/** Claude Code turns a hook's context of over 10,000 characters into a path and a preview. */
const CONTEXT_CHARS = 9800;
const MORE = "\n[This goes on in Waymark's next message.]";

const storageOf = ({ env, thread }: ClaudeCall): StateStorage<Held> =>
  fileState(join(resolveHome(env), "conversations"), `claude-held-${thread.id}`);

export const readHeld = (call: ClaudeCall): Held => storageOf(call).read() ?? {};

/** Says whether the change could be stored. */
export function hold(call: ClaudeCall, change: Held): boolean {
  try {
    storageOf(call).write({ ...readHeld(call), ...change });
    return true;
  } catch {
    // The harness reports a home that cannot be written.
    return false;
  }
}

/** Cuts after a block if one ends late enough, and else after a line. */
function split(text: string): [now: string, later: string] {
  if (text.length <= CONTEXT_CHARS) return [text, ""];
  const head = text.slice(0, CONTEXT_CHARS);
  const ends = [head.lastIndexOf("\n<waymark-"), head.lastIndexOf("\n")];
  const at = ends.find((end) => end > CONTEXT_CHARS / 2) ?? CONTEXT_CHARS;
  return [text.slice(0, at) + MORE, text.slice(at).trimStart()];
}

/** The reply for these actions, after what was held back before. What does not fit waits for the next one. */
export function replyInParts(call: ClaudeCall, actions: readonly Action[]): object | undefined {
  const name = call.event.hook_event_name;
  const { rest = "" } = readHeld(call);
  const whole = [name === "SessionStart" ? "" : rest, textFor(actions, "system", "model")].filter(Boolean).join("\n\n");
  const [now, later] = split(whole);
  const isHeld = later === rest || hold(call, { rest: later });
  const notices = actions.filter((action) => action.type === "append" && action.to === "user");
  return replyFor(name, [...notices, { type: "append", to: "model", text: isHeld ? now : whole }]);
}
