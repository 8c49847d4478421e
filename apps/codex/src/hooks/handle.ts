import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Env, isInside, isTurnedOff, knownAgent, openWorkspace } from "@x/core";
import {
  type Action,
  type Conversation,
  createHarness,
  type Harness,
  openTranscript,
  readRolloutUsage,
} from "@x/harness";
import { placesOf, wrapperCommand } from "../places.ts";
import { conversationOf, HOST, noteOf, type ThreadNote } from "../thread.ts";
import type { EventName, HookEvent } from "./event.ts";
import { replyFor } from "./reply.ts";
import { callOf, resultOf } from "./tool-call.ts";

interface Occasion {
  event: HookEvent;
  harness: Harness;
  conversation: Conversation;
  note?: ThreadNote;
}

/** What the policy leaves unsaid because it holds only in Codex. */
const GUIDE: Action = {
  type: "append",
  to: "system",
  text: `<waymark-codex>
Run builds, tests and other commands with long output through the wrapper named above, by that whole path, since it is not on PATH. Put a pipeline inside it (-- sh -c '…'), and never pipe or redirect the wrapper. Run a command bare if it needs approval or escalation, or if the wrapper cannot keep output here. Never ask for a prefix rule for the wrapper.
The waymark_* tools are on the MCP server "waymark"; search for them if they are not listed. Subagents share your notebook.
</waymark-codex>`,
};

function withGuide(actions: Action[]): Action[] {
  const at = actions.findIndex((action) => action.type === "append" && action.to === "system");
  return at < 0 ? actions : actions.toSpliced(at + 1, 0, GUIDE);
}

/** A fork has its parent's history under a new id, so it needs that parent's pages too. */
async function inheritPages({ harness, conversation, note }: Occasion): Promise<void> {
  const parent = note?.transcript && openTranscript(note.transcript).info.parent;
  if (parent) (await conversation.notebook()).restore((await harness.conversation({ id: parent }).notebook()).pages());
}

async function sessionStart(occasion: Occasion): Promise<Action[]> {
  const { event, conversation } = occasion;
  if (event.source === "compact") {
    // Compaction drops what hooks have said, the standing prompt included.
    const standing = (await conversation.start()).filter((action) => action.type === "append" && action.to !== "model");
    return withGuide([...standing, ...(await conversation.contextCut())]);
  }
  if (event.source === "fork") await inheritPages(occasion).catch(() => undefined);
  return withGuide(
    await conversation.start({ resumed: event.source === "resume" || event.source === "fork", recap: true }),
  );
}

const HANDLERS: Record<EventName, (occasion: Occasion) => Promise<Action[]>> = {
  SessionStart: sessionStart,
  SubagentStart: async ({ conversation }) => withGuide(await conversation.start()),
  UserPromptSubmit: ({ event, conversation, note }) =>
    conversation.userMessage({ text: event.prompt ?? "", typed: note?.typed ?? false }),
  PreToolUse: ({ event, conversation }) => conversation.beforeTool(callOf(event)),
  async PostToolUse({ event, conversation }) {
    const call = callOf(event);
    return [
      ...(await conversation.afterTool(call, call.kind === "shell" ? resultOf(event) : undefined)),
      ...(await conversation.turnEnd({ usage: readRolloutUsage(event.transcript_path) })),
    ];
  },
  Stop: ({ event, conversation }) =>
    conversation.turnEnd({ settled: { lastReply: event.last_assistant_message ?? undefined } }),
};

/** Notes where a thread works and who prompts it. Events about tools only read this, as their `cwd` is the command's. */
function noteThread(event: HookEvent, id: string, env: Env): ThreadNote | undefined {
  const stored = noteOf(id, env);
  if (!/Start$|^UserPromptSubmit$/.test(event.hook_event_name)) return stored.read();
  const transcript = event.transcript_path ?? null;
  // A Codex that was started from an agent's shell is prompted by that agent.
  const note: ThreadNote = { v: 1, folder: event.cwd, transcript, typed: !event.agent_id && !knownAgent(env) };
  try {
    if (transcript && existsSync(transcript)) note.typed &&= openTranscript(transcript).info.driver === "person";
  } catch {
    note.transcript = null;
  }
  try {
    const isNews =
      event.hook_event_name !== "UserPromptSubmit" || JSON.stringify(stored.read()) !== JSON.stringify(note);
    if (isNews && !isTurnedOff(env)) stored.write(note);
  } catch {
    // The harness reports a home that cannot be written.
  }
  return note;
}

/** The thread's own folder, unless a tool has just worked in another worktree of the same repository. */
function folderFor({ hook_event_name: name, cwd }: HookEvent, own: string): string {
  if (name !== "PostToolUse" || cwd === own || !existsSync(cwd)) return own;
  const [there, here] = [openWorkspace({ cwd }).git, openWorkspace({ cwd: own }).git];
  return there && there.commonDir === here?.commonDir ? cwd : own;
}

/** Gives the reply to one event, if there is anything to say. */
export async function handle(event: HookEvent, env: Env): Promise<object | undefined> {
  const { hook_event_name: name, session_id: session } = event;
  const id = event.agent_id ?? session;
  const memories = join(placesOf(env).codexHome, "memories");
  if (isInside(memories, noteOf(id, env).read()?.folder ?? event.cwd)) return undefined;
  const note = noteThread(event, id, env);
  const folder = note && existsSync(note.folder) ? note.folder : event.cwd;
  const command = wrapperCommand(env);
  const harness = createHarness({
    ...HOST,
    cwd: folderFor(event, folder),
    env,
    command,
    without: ["run"],
    ownProcess: true,
  });
  try {
    const conversation = harness.conversation(conversationOf({ id, session, folder }, env));
    return replyFor(name, await HANDLERS[name]({ event, harness, conversation, note }));
  } finally {
    await harness.close();
  }
}
