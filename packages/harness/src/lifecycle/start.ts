import { currentBranch, DAY_MS, formatAge } from "@x/core";
import { definitionsOf } from "../tools/tool.ts";
import type { Action } from "./actions.ts";
import { aside, each } from "./aside.ts";
import { block } from "./block.ts";
import type { Session } from "./session.ts";

const OFFER_DAYS = 7;

async function standingPrompt(session: Session): Promise<string> {
  const { wiring } = session;
  const policy = async (): Promise<string> => {
    const { standing, problems } = await session.policy();
    session.live.notices.push(...problems);
    return `<waymark-policy>\n${standing.trim()}\n</waymark-policy>`;
  };
  const memory = async (): Promise<string> => {
    const { text, items } = await (await wiring.memory()).context();
    session.update({ standing: items.map(({ id }) => id) });
    return text;
  };
  const parts = await each(session, [
    ...(wiring.has("policy") ? [policy] : []),
    ...(wiring.has("memory") ? [memory] : []),
  ]);
  await session.charge("tools", JSON.stringify(definitionsOf(session.tools())));
  return session.charge("injected", parts.join("\n\n"));
}

async function notebookIndex(session: Session): Promise<string> {
  if (!session.wiring.has("notebook")) return "";
  const notebook = await session.notebook();
  const [pages, topic] = [notebook.index(), notebook.topic()];
  return pages.length > 0 || topic ? block("notebook", (await import("@x/handoff")).renderIndex(pages, { topic })) : "";
}

async function recap(session: Session): Promise<string> {
  const { wiring } = session;
  if (!wiring.has("output")) return "";
  const { formatRecap } = await import("@x/ctx-store");
  const since = new Date(
    Math.min(
      Date.parse(session.state().startedAt ?? "") || Number.POSITIVE_INFINITY,
      wiring.clock().getTime() - DAY_MS,
    ),
  );
  return block("recap", formatRecap(await (await wiring.captures()).recap({ since, limit: 3 }), wiring.clock(), 1536));
}

/** Restores a handoff's pages into this task, and gives it as text. */
export async function takeHandoff(session: Session, id: string): Promise<string> {
  const { workspace } = session.wiring;
  const { renderHandoff, renderRestored } = await import("@x/handoff");
  const taken = (await session.wiring.handoffs()).resume(id, {
    task: session.task,
    notebook: await session.notebook(),
  });
  const text = renderHandoff(taken.handoff, {
    here: { worktree: workspace.root, branch: currentBranch(workspace.git) },
  });
  return taken.handoff.task === session.task ? text : `${text}\n${renderRestored(taken)}`.trimEnd();
}

async function resumeOffer(session: Session): Promise<string> {
  const { wiring } = session;
  if (!wiring.has("notebook") || session.options.child) return "";
  const now = wiring.clock();
  const [latest] = (await wiring.handoffs())
    .candidates(wiring.workspace.root)
    .filter(({ task }) => task !== session.task);
  if (!latest || now.getTime() - Date.parse(latest.at) > OFFER_DAYS * DAY_MS) return "";
  const how = `waymark_handoff with resume "${latest.id.slice(0, 8)}"`;
  return `<waymark-resume>A handoff was saved here ${formatAge(latest.at, now)}. If the user wants to go on with it, call ${how}.</waymark-resume>`;
}

async function toModel(session: Session, steps: Array<(session: Session) => Promise<string>>): Promise<Action[]> {
  const text = (
    await each(
      session,
      steps.map((step) => () => step(session)),
    )
  ).join("\n");
  return text ? [{ type: "append", to: "model", text: await session.charge("injected", text) }] : [];
}

/** How a conversation begins. */
export interface Start {
  resumed?: boolean;
  /** The standing prompt that a reopened conversation was given before. */
  standing?: string;
  /** Gives a new conversation the recap too. */
  recap?: boolean;
}

/** The standing prompt, which is made once; then for a new conversation a handoff on offer, and for others where it stood. */
export async function start(session: Session, event: Start): Promise<Action[]> {
  const { resumed = false, standing: earlier } = event;
  const { live, wiring, options } = session;
  const first = live.standing === undefined;
  if (!session.state().startedAt) session.update({ startedAt: wiring.clock().toISOString() });
  live.standing ??= earlier ?? (await standingPrompt(session));
  const standing: Action[] = live.standing ? [{ type: "append", to: "system", text: live.standing }] : [];
  if (!first || (earlier !== undefined && !resumed)) return standing;
  const fresh = event.recap ? [recap, resumeOffer] : [resumeOffer];
  return [...standing, ...(await toModel(session, resumed || options.child ? [notebookIndex, recap] : fresh))];
}

/** From here on, the context has seen nothing. */
export async function forgetContext(session: Session): Promise<void> {
  session.update({ told: [], pressure: undefined });
  Object.assign(session.live, { percent: undefined, high: false });
  if (session.wiring.has("output"))
    await aside(session, async () => (await session.wiring.captures()).resetReader(session.options.id));
}

/** What must survive a cut that the host made: a handoff that waited for it, or else the page index and the recap. */
export async function contextCut(session: Session): Promise<Action[]> {
  const { wiring, options, task } = session;
  await forgetContext(session);
  const pending = await aside(session, async () =>
    wiring.has("notebook") && !options.child ? (await wiring.handoffs()).pending(task)?.id : undefined,
  );
  session.live.handoff = undefined;
  return toModel(session, pending ? [() => takeHandoff(session, pending)] : [notebookIndex, recap]);
}
