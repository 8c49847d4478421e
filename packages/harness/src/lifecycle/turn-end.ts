import { byteLength, clip, fitText, formatBytes, oneLine, plural } from "@x/core";
import { openInbox } from "../inbox.ts";
import type { Action, PastResult, TurnEnd } from "./actions.ts";
import { block } from "./block.ts";
import { captureTurn } from "./learn.ts";
import type { Session } from "./session.ts";
import { forgetContext, takeHandoff } from "./start.ts";

const SIBLING_BYTES = 4608;

/** Gives a result a capture if it has none, so that it can leave the context and still be read. */
async function keep(session: Session, { label, text, capture }: PastResult): Promise<string | null> {
  if (capture || !session.wiring.has("output")) return capture ?? null;
  return (
    await (await session.wiring.captures()).ingest({ command: label || "tool result", output: text, unseen: true })
  ).id;
}

async function cut(session: Session, handoff: string, siblings: readonly PastResult[]): Promise<Action[]> {
  const carried: string[] = [];
  for (const result of siblings) {
    const capture = byteLength(result.text) > SIBLING_BYTES && (await keep(session, result));
    const text = fitText(result.text, SIBLING_BYTES, capture ? `waymark_output with id ${capture} has it all` : "");
    carried.push(block("result", `From the turn of the handoff, ${clip(oneLine(result.label), 120)}:\n${text}`));
  }
  const summary = [await takeHandoff(session, handoff), ...carried].join("\n");
  await forgetContext(session);
  return [{ type: "cut", summary, handoff }];
}

/** Replaces old bulky results in one batch, so that the prompt cache is broken once. */
async function trim(session: Session, results: readonly PastResult[]): Promise<Action[]> {
  const store = await session.wiring.captures();
  const actions: Action[] = [];
  for (const result of (await import("@x/handoff")).chooseOldOutput(results)) {
    const capture = await keep(session, result);
    if (!capture) continue;
    const size = byteLength(result.text);
    const text = `[Old output removed (${formatBytes(size)}): ${clip(oneLine(result.label), 80)}. waymark_output with id ${capture} has it.]`;
    store.ledger.record({ kind: "trimmed", hostBytes: size, shownBytes: byteLength(text) });
    actions.push({ type: "replace", what: "result", id: result.id, text, capture });
  }
  // A rerun may not be told as a change from output that the agent can no longer see.
  if (actions.length > 0) store.resetReader(session.options.id);
  return actions;
}

async function pressure(session: Session, { usage, results }: TurnEnd): Promise<Action[]> {
  const { wiring, live } = session;
  if (usage === undefined || !wiring.has("notebook")) return [];
  const { bands, trimOldOutput = true } = (await wiring.config()).handoff ?? {};
  const { readPressure } = await import("@x/handoff");
  const before = session.state().pressure;
  const { state, percent, high, notice } = readPressure(before, usage, { bands });
  Object.assign(live, { percent, high });
  if (!notice) return [];
  session.update({ pressure: state });
  const text = readPressure(before, usage, { bands, topic: (await session.notebook()).topic() }).notice ?? notice;
  const trims =
    results && trimOldOutput && wiring.has("output") && !session.state().paused ? await trim(session, results()) : [];
  // A child can neither spawn nor hand off, which is all that the notice advises.
  if (session.options.child) return trims;
  return [
    ...trims,
    {
      type: "append",
      to: "model",
      text: await session.charge("injected", block("pressure", text)),
    },
  ];
}

async function confirmations(session: Session): Promise<Action[]> {
  const ids = session.live.toConfirm.splice(0);
  if (ids.length === 0) return [];
  const { items } = await openInbox(session.wiring).questions({ ids });
  if (items.length > 1)
    session.live.notices.push(
      `${plural(items.length - 1, "more rule")} of yours can be reviewed: waymark memory inbox`,
    );
  return items.slice(0, 1).map((question) => ({ type: "ask", question }));
}

/** Makes a requested handoff's cut, or gives a pressure notice. Once the agent has settled, captures and asks about the user's corrections. */
export async function turnEnd(session: Session, turn: TurnEnd): Promise<Action[]> {
  const { handoff } = session.live;
  session.live.handoff = undefined;
  if (handoff) return cut(session, handoff, turn.siblings ?? []);
  const actions = await pressure(session, turn);
  if (!turn.settled) return actions;
  await captureTurn(session, turn.settled);
  return [...actions, ...(await confirmations(session))];
}
