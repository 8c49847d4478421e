import { existsSync, writeSync } from "node:fs";
import { describeError, type Env, errorCode, isTurnedOff, openWorkspace, readStdinBytes } from "@x/core/internal";
import { createHarness } from "@x/harness";
import { type HookEvent, parseEvent } from "./event.ts";
import type { HookHost } from "./hook-host.ts";
import { harnessOf, noteOf, type ThreadNote } from "./thread.ts";

/** Far more than a host sends, even with a tool's whole result in the event. */
const MAX_EVENT_BYTES = 128 << 20;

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

async function handle<Event extends HookEvent>(host: HookHost<Event>, event: Event, env: Env): Promise<unknown> {
  const id = event.agent_id ?? event.session_id;
  const known = noteOf(host.facts, id, env).read();
  if (host.ignores?.(known?.folder ?? event.cwd, env)) return undefined;
  const note = noteThread(host, event, env, known);
  const folder = note && existsSync(note.folder) ? note.folder : event.cwd;
  const thread = { id, session: event.session_id, folder };
  const harness = createHarness({
    ...harnessOf(host.facts),
    cwd: folderFor(event, folder),
    env,
    command: host.command?.(env),
    without: ["run"],
    ownProcess: true,
  });
  try {
    const conversation = harness.conversation(host.conversationOf(thread, env));
    return await host.handlers[event.hook_event_name]?.({ event, env, thread, note, harness, conversation });
  } finally {
    await harness.close();
  }
}

/** Goes around `process.stdout`, which takes milliseconds to set up, for as much as the pipe takes at once. */
function print(text: string): void {
  const bytes = Buffer.from(text);
  let written = 0;
  try {
    written = writeSync(1, bytes);
  } catch (error) {
    if (errorCode(error) !== "EAGAIN") throw error;
  }
  if (written < bytes.length) process.stdout.write(bytes.subarray(written));
}

/** Is the hook's process: one event on stdin, and at most one reply on stdout. */
export async function runHook<Event extends HookEvent>(host: HookHost<Event>): Promise<void> {
  try {
    const event = parseEvent(readStdinBytes(MAX_EVENT_BYTES).toString(), host.facts.name, host.events) as Event;
    const reply = await handle(host, event, process.env);
    if (reply) print(`${JSON.stringify(reply)}\n`);
  } catch (error) {
    process.stderr.write(`waymark: ${describeError(error)}\n`);
    // On 1 a host reports the failure and goes on, though without a call that we were to check. 2 would stop the turn.
    process.exitCode = 1;
  }
}
