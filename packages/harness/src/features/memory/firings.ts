// Where a rule would have stopped a call in past conversations, so that a person can judge it before it is in force.
import { statSync } from "node:fs";
import { setImmediate as pause } from "node:timers/promises";
import { clipWords, maskSecrets, oneLine, plural, type ToolCall } from "@x/core/internal";
import type { MemoryRecord, Rule } from "@x/memory-governance";
import type { SessionSummary } from "@x/sessions";
import { ownState, storedState } from "../../conversation/state-owner.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { inspectCall } from "../gate/inspect.ts";
import type { Doings } from "../gate/passed-checks.ts";
import { doingsOf, forbiddenBreach } from "../gate/rules.ts";

const MAX_CONVERSATIONS = 40;
const MAX_BYTES = 64 << 20;
const MAX_EXAMPLES = 3;

/** A past call that a rule would have stopped. */
export interface Firing {
  conversation: string;
  /** ISO time. */
  at: string;
  /** The command or the file, with secrets masked. */
  what: string;
}

/** How a rule would have fared in the latest conversations. A rule about one branch is matched only where a call names it. */
export interface Firings {
  count: number;
  /** In how many conversations it would have fired, and how many were looked at. */
  conversations: number;
  of: number;
  /** A few that differ, the latest first. */
  examples: Firing[];
}

/** A call as it was made, with the user's latest message. */
interface PastCall {
  doings: Doings;
  at: string;
  isOk: boolean;
  request: string;
}

type Library = typeof import("@x/memory-governance");
type PastCalls = Map<string, PastCall[]>;

async function callsIn(libraries: WiredLibraries, library: Library, session: SessionSummary): Promise<PastCall[]> {
  const { readRecorded } = await import("@x/sessions/recorded");
  const { root, cwd } = libraries.workspace;
  const agent = { libraries, state: ownState(storedState(), () => {}) };
  const messages = readRecorded(session.file).contexts.flat();
  const passed = new Set(messages.flatMap((one) => (one.role === "tool" && !one.exitCode ? [one.callId] : [])));
  // The conversation may have run in another worktree, or before the folder was renamed.
  const isElsewhere = session.cwd !== cwd && !session.cwd.startsWith(`${root}/`);
  const moved = (call: ToolCall): ToolCall =>
    isElsewhere ? JSON.parse(JSON.stringify(call).replaceAll(quoted(session.cwd), quoted(root))) : call;
  const calls: PastCall[] = [];
  let request = "";
  for (const message of messages) {
    if (message.role === "user" && message.typed) request = message.text;
    for (const call of (message.role === "assistant" && message.calls) || []) {
      const { steps, touches } = doingsOf(agent, await inspectCall(agent, moved(call)), library);
      // Which branch was checked out then is not known.
      const branchless = steps.map((step) => ({ ...step, command: library.toCommand({ ...step, branch: undefined }) }));
      const at = new Date(message.at * 1000).toISOString();
      calls.push({ doings: { steps: branchless, touches }, at, isOk: passed.has(call.id), request });
    }
  }
  return calls;
}

const quoted = (text: string): string => JSON.stringify(text).slice(1, -1);

async function readPastCalls(libraries: WiredLibraries, library: Library): Promise<PastCalls> {
  const sessions = await libraries.sessions();
  const { items } = await sessions.list({ limit: MAX_CONVERSATIONS });
  const calls: PastCalls = new Map();
  let bytes = 0;
  for (const session of items) {
    const size = statSync(session.file, { throwIfNoEntry: false })?.size ?? Number.POSITIVE_INFINITY;
    if (bytes + size > MAX_BYTES) continue;
    bytes += size;
    calls.set(session.id, await callsIn(libraries, library, session));
    await pause();
  }
  return calls;
}

/** What the rule would have stopped in one conversation. */
function replay(rule: Rule, calls: readonly PastCall[], library: Library): Array<Omit<Firing, "conversation">> {
  const isGuarded = (line: string): boolean => rule.guards?.(library.toCommand({ words: line.split(" ") })) === true;
  const isWatched = (file: string): boolean => rule.watches?.(file) ?? true;
  let owed = rule.watches ? [] : rule.checks;
  return calls.flatMap(({ doings, at, isOk, request }) => {
    let what = forbiddenBreach(rule, doings)?.what;
    if (doings.touches.some(({ touch, names }) => touch.how !== "reads" && names.some(isWatched))) owed = rule.checks;
    let owedOnLine = owed;
    for (const { command, call, isHere } of doings.steps) {
      if (!isHere) continue;
      const needsPerson = (): boolean =>
        Boolean(rule.record.enforces.before?.ask) && !library.asksFor(request, isGuarded);
      if (rule.guards?.(command) && (owedOnLine.length > 0 || needsPerson())) what ??= command.line;
      if (!call.hiddenBy) owedOnLine = owedOnLine.filter(({ isRunBy }) => !isRunBy(command));
    }
    if (isOk) owed = owedOnLine;
    return what === undefined ? [] : [{ at, what: clipWords(oneLine(maskSecrets(what)), 160) }];
  });
}

/** Gives the function that tries a record on past calls. They are read once, and again after a minute. */
export function openFirings(libraries: WiredLibraries): (record: MemoryRecord) => Promise<Firings | undefined> {
  let kept: { calls: Promise<PastCalls>; at: number } | undefined;
  return async (record) => {
    const library = await import("@x/memory-governance");
    const rule = library.ruleOf(record);
    if (!rule || !libraries.has("sessions")) return undefined;
    if (!kept || Date.now() - kept.at > 60_000) kept = { calls: readPastCalls(libraries, library), at: Date.now() };
    const past = await kept.calls;
    const all = [...past].flatMap(([conversation, calls]) =>
      replay(rule, calls, library).map((firing) => ({ conversation, ...firing })),
    );
    all.sort((a, b) => b.at.localeCompare(a.at));
    const examples = all.filter(({ what }, at) => all.findIndex((other) => other.what === what) === at);
    const conversations = new Set(all.map(({ conversation }) => conversation)).size;
    return { count: all.length, conversations, of: past.size, examples: examples.slice(0, MAX_EXAMPLES) };
  };
}

export function describeFirings({ count, of, examples }: Firings): string[] {
  if (of === 0) return [];
  const stopped = count === 0 ? "no call" : plural(count, "call");
  return [
    `it would have stopped ${stopped} in the last ${plural(of, "conversation")}`,
    ...examples.map(({ what, at, conversation }) => `  | ${what} (${at.slice(0, 10)}, ${conversation.slice(0, 8)})`),
  ];
}
