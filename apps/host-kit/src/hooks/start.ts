import type { Action } from "@x/harness";
import { openTranscript } from "@x/harness/internal";
import type { HookCall } from "./hook-host.ts";

/** Puts what holds only in this host after the standing prompt. */
function withGuide(actions: Action[], guide: string): Action[] {
  const at = actions.findIndex((action) => action.type === "append" && action.to === "system");
  return at < 0 || !guide ? actions : actions.toSpliced(at + 1, 0, { type: "append", to: "system", text: guide });
}

/** A fork has its parent's history under a new id, so it needs that parent's pages too. */
export async function inheritPages({ harness, conversation }: HookCall, parent: string): Promise<void> {
  const theirs = await harness.conversation({ id: parent }).notebook();
  const ours = await conversation.notebook();
  const own = new Set(ours.pages().map(({ name }) => name));
  ours.restore(theirs.pages().filter(({ name }) => !own.has(name)));
}

async function inheritFromNamedParent(call: HookCall): Promise<void> {
  const transcript = call.note?.transcript;
  const parent = transcript && openTranscript(transcript).info.parent;
  if (parent) await inheritPages(call, parent);
}

/** Compaction drops what hooks have said, the standing prompt included. */
export async function standingOnly({ conversation }: HookCall, guide = ""): Promise<Action[]> {
  const started = await conversation.start();
  return withGuide(
    started.filter((action) => action.type === "append" && action.to !== "model"),
    guide,
  );
}

/** What the model is told when a thread starts, resumes, forks or has been compacted. */
export async function startContext(call: HookCall, guide = ""): Promise<Action[]> {
  const { conversation } = call;
  const { source } = call.event;
  if (source === "compact") return [...(await standingOnly(call, guide)), ...(await conversation.contextCut())];
  if (source === "fork") await inheritFromNamedParent(call).catch(() => undefined);
  const resumed = source === "resume" || source === "fork";
  return withGuide(await conversation.start({ resumed, recap: true }), guide);
}

export async function startSubagent({ conversation }: HookCall, guide = ""): Promise<Action[]> {
  return withGuide(await conversation.start(), guide);
}
