// "What did we do last time?", answered from the latest other conversation here. It needs no review and no model.
import { isAbsolute, resolve } from "node:path";
import { bound, clip, formatAge, maskSecrets, oneLine, pathFromRoot } from "@x/core/internal";
import type { SessionSummary } from "@x/sessions";
import type { Agent } from "../../conversation/agent.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { recapText } from "./recap.ts";

const ASKS = [
  /\b(last|previous|prior|latest|recent) (time|session|conversation|chat|work)\b|\byesterday\b/i,
  /\bwhere (did |had )?(we|i|you) (leave|left|stop|get to)|\bwhere were we\b/i,
  /\bwhat (did|have|were|was) (we|i|you) (do|done|doing|work|been)/i,
];

export const asksAboutLastTime = (query: string): boolean => ASKS.some((pattern) => pattern.test(query));

function section(title: string, { items, omitted }: { items: string[]; omitted: number }): string[] {
  return items.length > 0
    ? [`${title}:`, ...items.map((item) => `- ${item}`), ...(omitted > 0 ? [`[${omitted} more]`] : [])]
    : [];
}

async function filesEdited({ workspace }: WiredLibraries, { file, cwd }: SessionSummary): Promise<string[]> {
  const { readRecorded } = await import("@x/sessions/recorded");
  const calls = readRecorded(file)
    .contexts.flat()
    .flatMap((message) => (message.role === "assistant" && message.calls) || []);
  const paths = calls.flatMap((call) => (call.kind === "write" ? call.paths : []));
  const named = paths.map((path) => pathFromRoot(workspace.root, isAbsolute(path) ? path : resolve(cwd, path)) ?? path);
  return [...new Set(named)].map((path) => oneLine(maskSecrets(path)));
}

async function decidedIn(libraries: WiredLibraries, { startedAt, updatedAt }: SessionSummary): Promise<string[]> {
  if (!libraries.has("decisions")) return [];
  const { renderDecisionLine } = await import("@x/decisions");
  const decisions = await libraries.decisions();
  return decisions.list({ since: startedAt, until: updatedAt }).items.map((decision) => renderDecisionLine(decision));
}

/** A short, dated account, or "" if there was no earlier conversation. */
export async function lastTime({ libraries, task, id }: Pick<Agent, "libraries" | "task" | "id">): Promise<string> {
  if (!libraries.has("sessions")) return "";
  const sessions = await libraries.sessions();
  const { items } = await sessions.list({ exclude: [task, id], limit: 20 });
  const session = items.find(({ driver, counts }) => driver === "person" && counts.assistant > 0);
  if (!session) return "";
  const { openTranscript } = await import("@x/sessions");
  const { summariseRequests } = await import("@x/handoff/internal");
  const typed: string[] = [];
  let reply = "";
  for (const turn of openTranscript(session.file).turns()) {
    if (turn.abandoned) continue;
    if (turn.typed) typed.push(turn.text);
    if (turn.role === "assistant") reply = turn.text || reply;
  }
  const asked = summariseRequests(typed, 6);
  const checks = libraries.has("output") ? await recapText(libraries, new Date(session.startedAt)) : "";
  const when = `${session.updatedAt.slice(0, 10)} (${formatAge(session.updatedAt, libraries.clock())})`;
  return [
    `History, not a rule or a request: the conversation of ${when}. Query ${session.id}:1 reads it.`,
    ...section("The user asked", { ...asked, items: asked.items.map((text) => clip(text, 240)) }),
    ...section("Files edited by its tools", bound(await filesEdited(libraries, session), 12)),
    ...section("Decisions", bound(await decidedIn(libraries, session), 4)),
    ...(checks ? [checks] : []),
    ...(reply ? [`Last reply: ${clip(oneLine(reply), 600)}`] : []),
  ].join("\n");
}
