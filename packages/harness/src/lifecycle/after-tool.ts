import { resolve } from "node:path";
import { byteLength } from "@x/core";
import type { RunResult } from "@x/ctx-store";
import { fromRoot } from "../joins/anchors.ts";
import { proposeShield } from "../joins/fixes.ts";
import { settledAbout } from "../joins/settled.ts";
import type { Action, HostCall, ShellResult } from "./actions.ts";
import { aside, each } from "./aside.ts";
import { block } from "./block.ts";
import type { Session } from "./session.ts";

const MAX_TOLD_AT_ONCE = 4;

/** An answer as one text. Output that comes back whole does not carry its own status, so that is added. */
export function answerText({ form, text, notes, capture }: RunResult): string {
  const failed = form === "whole" && capture.state === "exited" && capture.exitCode !== 0;
  const status = failed && !notes.some((note) => note.startsWith("FAIL")) ? [`exit ${capture.exitCode}`] : [];
  const extra = [...status, ...notes].map((note) => `[${note}]`);
  return [...(text ? [extra.length > 0 ? text.replace(/\n$/, "") : text] : []), ...extra].join("\n") || "(no output)";
}

/** Proposes a fix that has now been seen twice, and lets the person know. */
export async function followUp(session: Session, { fixed }: Pick<RunResult, "fixed">): Promise<void> {
  session.live.notices.push(...(await each(session, [() => proposeShield(session.wiring, fixed)])));
}

/** The decisions and rules tied to these files that this context has not been told of. */
export async function tellOnce(session: Session, paths: readonly string[]): Promise<string> {
  const { wiring } = session;
  const files = paths.slice(0, 20).flatMap((path) => fromRoot(wiring.workspace, path) ?? []);
  const { told = [] } = session.state();
  const fresh = (await settledAbout(wiring, files)).filter(({ id }) => !told.includes(id));
  if (fresh.length === 0) return "";
  const shown = fresh.slice(0, MAX_TOLD_AT_ONCE);
  session.update({ told: [...told, ...fresh.map(({ id }) => id)] });
  const more =
    fresh.length > shown.length
      ? [`${fresh.length - shown.length} more; waymark_recall with the file's name finds them.`]
      : [];
  return session.charge("injected", block("settled", [...shown.map(({ line }) => line), ...more].join("\n")));
}

/** Files that a shell line plainly reads. */
export async function filesRead(session: Session, command: string, cwd = "."): Promise<string[]> {
  const { commands } = (await import("@x/policy")).reviewCommand(command);
  return commands.flatMap(({ reads }) => reads).map((path) => resolve(session.wiring.workspace.cwd, cwd, path));
}

async function digest(
  session: Session,
  call: HostCall & { kind: "shell" },
  { shown, fixed, ...result }: ShellResult,
): Promise<Action[]> {
  if (await isWrapped(call.command)) return afterWrapper(session);
  const answer = await (await session.wiring.captures()).ingest({
    ...result,
    command: call.command,
    cwd: call.cwd,
    context: session.options.id,
    hostBytes: shown === undefined ? undefined : byteLength(shown),
    unseen: fixed || session.state().paused,
  });
  await followUp(session, answer);
  if (answer.unseen) {
    const seen =
      !session.state().paused &&
      /^Seen before .*/m.exec(answer.earlierFix ? [...answer.notes, answer.text].join("\n") : "")?.[0];
    return seen ? [{ type: "append", to: "model", text: await session.charge("injected", block("seen", seen)) }] : [];
  }
  // With no capture behind a digest, the host's own text is the better one.
  if (answer.id === null) {
    session.live.notices.push(...answer.notes);
    return [];
  }
  const unchanged =
    answer.form === "whole" && answer.notes.length === 0 && (shown?.includes(answer.text.trim()) ?? true);
  return unchanged
    ? []
    : [{ type: "replace", what: "result", id: call.id, text: answerText(answer), capture: answer.id }];
}

/** Whether all that a shell line did, besides reading, was done inside a wrapper that keeps its own capture. */
async function isWrapped(command: string): Promise<boolean> {
  if (!/waymark/i.test(command)) return false;
  const { commands } = (await import("@x/policy")).reviewCommand(command);
  return (
    commands.some(({ wrapper }) => wrapper && wrapper !== "guard") &&
    commands.every(({ wrapper, inside, effect }) => wrapper || inside || effect === "read-only")
  );
}

/** A wrapper in a sandbox cannot write to the home, so the fixes that it saw are brought there and followed up here. */
async function afterWrapper(session: Session): Promise<Action[]> {
  for (const fixed of await (await session.wiring.captures()).gatherFixes()) await followUp(session, { fixed });
  return [];
}

/** Keeps and digests a shell result, and says once what has been settled about the files that a call touched. */
export async function afterTool(session: Session, call: HostCall, result?: ShellResult): Promise<Action[]> {
  if (call.kind === "other") return [];
  const actions =
    call.kind === "shell" && result && session.wiring.has("output") ? await digest(session, call, result) : [];
  const text = await aside(session, async () =>
    tellOnce(session, call.kind === "shell" ? await filesRead(session, call.command, call.cwd) : call.paths),
  );
  return text ? [...actions, { type: "append", to: "model", text }] : actions;
}
