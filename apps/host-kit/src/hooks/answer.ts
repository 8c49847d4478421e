// From a hook's input to its reply, in whichever process that happens.
import { existsSync } from "node:fs";
import { type Env, isTurnedOff, openWorkspace } from "@x/core/internal";
import type { Harness, HarnessOptions } from "@x/harness";
import { type HookEvent, parseEvent } from "./event.ts";
import type { HookHost } from "./hook-host.ts";
import { harnessOf, noteOf, type ThreadNote } from "./thread.ts";

/** Far more than a host sends, even with a tool's whole result in the event. */
export const MAX_EVENT_BYTES = 128 << 20;

/** Notes where a thread works and who prompts it. Events about tools only read this, as their `cwd` is the command's. */
function noteThread<Event extends HookEvent>(
  host: HookHost<Event>,
  event: Event,
  env: Env,
  known: ThreadNote | undefined,
): ThreadNote | undefined {
  const isStart = event.hook_event_name.endsWith("Start");
  if (!isStart && event.hook_event_name !== "UserPromptSubmit") return known;
  const transcript = event.transcript_path ?? null;
  const note: ThreadNote = { v: 1, folder: event.cwd, transcript, ...host.describe(event, env) };
  const isNews = isStart || JSON.stringify(known) !== JSON.stringify(note);
  try {
    if (isNews && !isTurnedOff(env)) noteOf(host.facts, event.agent_id ?? event.session_id, env).write(note);
  } catch {
    // The harness reports a home that cannot be written.
  }
  return note;
}

/** The thread's own folder, unless a tool has just worked in another worktree of the same repository. */
function folderFor({ hook_event_name: name, cwd }: HookEvent, own: string): string {
  if (!name.startsWith("PostTool") || cwd === own || !existsSync(cwd)) return own;
  const there = openWorkspace({ cwd }).git;
  const here = openWorkspace({ cwd: own }).git;
  return there && there.commonDir === here?.commonDir ? cwd : own;
}

/** What the hook prints for this input, which may be nothing. The caller closes the harness that it gives. */
export async function answer<Event extends HookEvent>(
  host: HookHost<Event>,
  input: string,
  env: Env,
  harnessFor: (options: HarnessOptions) => Harness | Promise<Harness>,
): Promise<string> {
  const event = parseEvent(input, host.facts.name, host.events) as Event;
  const id = event.agent_id ?? event.session_id;
  const known = noteOf(host.facts, id, env).read();
  if (host.ignores?.(known?.folder ?? event.cwd, env)) return "";
  const note = noteThread(host, event, env, known);
  const folder = note && existsSync(note.folder) ? note.folder : event.cwd;
  const thread = { id, session: event.session_id, folder };
  const cwd = folderFor(event, folder);
  const harness = await harnessFor({
    ...harnessOf(host.facts),
    cwd,
    env,
    command: host.command?.(env),
    without: ["run"],
  });
  const conversation = harness.conversation(host.conversationOf(thread, env));
  try {
    const reply = await host.handlers[event.hook_event_name]?.({ event, env, thread, note, harness, conversation });
    return reply ? `${JSON.stringify(reply)}\n` : "";
  } finally {
    await conversation.close();
  }
}
