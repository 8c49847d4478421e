// Saving a task's state, and taking it up again. The tool, the lifecycle and the command all do it through here.
import { currentBranch, DAY_MS } from "@x/core/internal";
import type { Handoff, HandoffChoice, Notebook, Observed, Restored } from "@x/handoff";
import { filesAreElsewhere } from "../../libraries/files.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { FOR_TOOLS } from "../wording.ts";
import { lastHandoff, requestsOf, type TaskHolder } from "./requests.ts";

const OFFER_DAYS = 7;
const STATUS = { pass: "passed", fail: "failed", unknown: "unknown", running: "unknown" } as const;

/** A task and its notebook. An agent is one, and so is a command with `--task`. */
export interface TaskInHand extends TaskHolder {
  notebook(): Promise<Notebook>;
}

/** What a handoff says beside its brief: changed files, each check's last result, and running jobs. */
export async function observe(libraries: WiredLibraries): Promise<Observed> {
  const { changedFiles } = await import("@x/handoff");
  const captures = libraries.has("output") ? await libraries.captures() : undefined;
  const recap = await captures?.recap();
  return {
    changedFiles: filesAreElsewhere(libraries.options) ? [] : changedFiles(libraries.workspace.root),
    checks: recap?.checks.toReversed().map(({ capture, editedSince, freshness }) => ({
      command: capture.command,
      status: STATUS[capture.verdict],
      capture: capture.id,
      predatesEdit: Boolean(editedSince?.length),
      ...(freshness === "cannot-tell" && { mayPredateEdit: true }),
    })),
    jobs: recap?.running.map(({ command, id }) => ({ command, capture: id })),
  };
}

/** Saves the brief with the user's requests and what was observed. `request` is one that the host does not know of. */
export async function saveHandoff(
  holder: TaskInHand,
  { brief, request }: { brief: string; request?: string },
): Promise<Handoff> {
  const { libraries, task } = holder;
  const { root, git } = libraries.workspace;
  const place = { task, worktree: root, branch: currentBranch(git), host: libraries.options.host };
  const previous = await lastHandoff(holder);
  const requests = await requestsOf(holder, previous, request ? [request] : []);
  const words = { brief, previous, requests, request: request ?? requests.at(-1)?.text };
  const handoffs = await libraries.handoffs();
  return handoffs.save({ ...place, ...(await observe(libraries)), ...words }, await holder.notebook());
}

/** What resuming means when no handoff is named: the one of `task`, if that is given and has one. */
export async function chooseHandoff(libraries: WiredLibraries, task: string | undefined): Promise<HandoffChoice> {
  const library = await import("@x/handoff");
  return library.chooseHandoff(await libraries.handoffs(), { task, worktree: libraries.workspace.root });
}

/** Restores a handoff's pages into this task. `text` is what the agent that goes on is given. */
export async function resumeHandoff(
  { libraries, task, notebook, state }: TaskInHand,
  id: string,
  { budget }: { budget?: number } = {},
): Promise<Restored & { handoff: Handoff; text: string }> {
  const { renderHandoff, renderRestored } = await import("@x/handoff");
  const { root, git } = libraries.workspace;
  const handoffs = await libraries.handoffs();
  const resumed = handoffs.resume(id, { task, notebook: await notebook() });
  state?.set({ handoff: resumed.handoff.id, answered: undefined });
  // This server's folder says nothing about files that are elsewhere.
  const here = !filesAreElsewhere(libraries.options) && { worktree: root, branch: currentBranch(git) };
  const text = renderHandoff(resumed.handoff, { budget, here, ...(libraries.reader === "tool" && FOR_TOOLS) });
  return { ...resumed, text: `${text}\n${renderRestored(resumed)}`.trimEnd() };
}

/** The recent handoff of another task that a new conversation here might be meant to go on with. */
export async function handoffOnOffer({ libraries, task }: Omit<TaskInHand, "notebook">): Promise<Handoff | undefined> {
  const handoffs = await libraries.handoffs();
  const latest = handoffs.candidates(libraries.workspace.root).find((handoff) => handoff.task !== task);
  const oldest = libraries.clock().getTime() - OFFER_DAYS * DAY_MS;
  return latest && Date.parse(latest.at) >= oldest ? latest : undefined;
}

/** Drops a page from the task's notebook, and erases the copies that its handoffs hold. */
export async function discardPage(inHand: TaskInHand, name: string): Promise<void> {
  const notebook = await inHand.notebook();
  notebook.discard(name);
  const handoffs = await inHand.libraries.handoffs();
  handoffs.discardPage(name, inHand.task);
}
