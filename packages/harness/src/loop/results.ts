// Tool results are digested as they are sent, from the text that the model would have got. So the app keeps its own
// result, and whatever it withholds from the model never reaches a capture.
import { join } from "node:path";
import { fileState, hashOf, type StateStorage, type ToolCall, type ToolRequest } from "@x/core/internal";
import type { Conversation } from "../conversation/conversation.ts";
import { replacementIn, rulingIn } from "../conversation/own-tools.ts";
import { exitCodeOf } from "../conversation/shell-fields.ts";
import type { ShellResult } from "../features/output/host-output.ts";
import { type Action, textFor } from "../lifecycle/actions.ts";
import type { PlainResult } from "./format.ts";
import { callFor, type Entry, isReply, placeOf } from "./history.ts";
import type { Describe } from "./outgoing.ts";
import type { SentResult } from "./record.ts";
import { unpack } from "./unpack.ts";

/** The answer to a call that is about to run. */
export interface Admission {
  /** If it is there, do not run the tool, and give the model this as an error. */
  refusal?: string;
  /** What to run it with. Only read-only mode changes the model's arguments. */
  args: unknown;
  /** Call it with what the tool returned or threw. Only an exit status and the time are taken from that. */
  ended(outcome: unknown): void;
}

/** What was seen of a call since the last request. Times are in milliseconds. */
interface Observed {
  call: ToolCall;
  isRefused: boolean;
  notes: string;
  startedAt: number;
  endedAt?: number;
  exitCode?: number;
}

interface ResultsOptions {
  conversation: Conversation;
  describe: Describe;
  show(actions: Action[]): void;
  /** The home, whose cache has the digests that no record holds. */
  home(): string;
  /** The conversation has an id, so its record keeps each digest. */
  isRecorded: boolean;
}

export interface Results {
  admit(call: ToolCall): Promise<Admission>;
  /** How to send the results from entry `from` on. Without `canFetch` they are only kept and masked. */
  digest(entries: readonly Entry[], from: number, canFetch: boolean): Promise<Record<string, SentResult>>;
}

/** After this long, the files may no longer be as a command left them. */
const LATE_MS = 2000;

function timingOf(seen: Observed | undefined): Pick<ShellResult, "seconds" | "treeUnknown"> {
  if (!seen) return { treeUnknown: true };
  const now = Date.now();
  const { startedAt, endedAt = now } = seen;
  // Counting up to now shows an edit that another call of the same reply made after the command.
  if (now - endedAt < LATE_MS) return { seconds: (now - startedAt) / 1000 };
  return { seconds: (endedAt - startedAt) / 1000, treeUnknown: true };
}

export function openResults({ conversation, describe, show, home, isRecorded }: ResultsOptions): Results {
  const observed = new Map<string, Observed>();
  /** Some SDKs do not tell a tool the id of its call. */
  const keyOf = ({ id, name, args }: Pick<ToolCall, "id" | "name" | "args">): string =>
    id || JSON.stringify([name, args]);
  const seenOf = (request: ToolRequest): Observed | undefined =>
    observed.get(request.id) ?? observed.get(keyOf({ ...request, id: "" }));
  const cached = (key: string): StateStorage<SentResult> => fileState(join(home(), "cache", "digests"), key);

  function cache(key: string, { text, capture }: SentResult): void {
    try {
      cached(key).write({ text, capture });
    } catch {
      // The result is then digested again.
    }
  }

  async function pass(call: ToolCall, part: PlainResult, how: Partial<ShellResult>): Promise<SentResult> {
    const { output, exitCode = how.exitCode, others } = unpack(call, part.text);
    const actions = await conversation.afterTool(call, { ...how, output, exitCode, shown: output });
    show(actions);
    return { ...replacementIn(actions, { others, exitCode: exitCode ?? undefined }), notes: textFor(actions, "model") };
  }

  /** For a result that the model has seen, or whose call did nothing. No check or edit is learnt from it. */
  async function passOld(call: ToolCall, part: PlainResult, place: string): Promise<SentResult> {
    const content = hashOf(JSON.stringify([call.name, call.args]) + part.text, 32);
    const known = cached(place).read() ?? cached(content).read();
    if (known) return known;
    const { text, capture } = await pass(call, part, { isPast: true });
    if (text) cache(content, { text, capture });
    return { text, capture };
  }

  async function passNew(
    call: ToolCall,
    part: PlainResult,
    seen: Observed | undefined,
    canFetch: boolean,
  ): Promise<SentResult> {
    const { exitCode } = seen ?? {};
    const sent = await pass(call, part, { ...timingOf(seen), exitCode, onlyToMask: !canFetch });
    const notes = [seen?.notes, sent.notes].filter(Boolean).join("\n") || undefined;
    // A status that the result itself holds need not be stored.
    return { ...sent, notes, exitCode: (unpack(call, part.text).exitCode === undefined && exitCode) || undefined };
  }

  return {
    async admit(call) {
      const actions = await conversation.beforeTool(call);
      show(actions);
      const ruling = rulingIn(actions, call);
      const isRefused = ruling.refusal !== undefined;
      const seen: Observed = { call, isRefused, notes: textFor(actions, "model"), startedAt: Date.now() };
      observed.set(keyOf(call), seen);
      function ended(outcome: unknown): void {
        seen.endedAt = Date.now();
        if (call.kind === "shell") seen.exitCode = exitCodeOf(outcome);
      }
      return { ...ruling, ended };
    },
    async digest(entries, from, canFetch) {
      const results: Record<string, SentResult> = {};
      const lastReply = entries.findLastIndex(isReply);
      for (const entry of entries.slice(from)) {
        for (const [at, part] of entry.parts.entries()) {
          if (part.role !== "tool") continue;
          const request = callFor(entries, entry, part.callId);
          if (!request || conversation.tools.some(({ name }) => name === request.name)) continue;
          const isLatest = entry.index > lastReply;
          const seen = isLatest ? seenOf(request) : undefined;
          if (seen?.isRefused) continue;
          const call = seen ? { ...seen.call, id: request.id } : describe(request);
          const hasRun = !part.isError || (seen !== undefined && call.kind === "shell");
          const place = `${entry.key} ${at}`;
          const isNew = isLatest && hasRun;
          const sent = await (isNew ? passNew(call, part, seen, canFetch) : passOld(call, part, place));
          // A command's output is masked by what it ran, which cannot be told as well later.
          if (isNew && !isRecorded && (sent.text || call.kind === "shell")) cache(place, sent);
          if (Object.values(sent).some(Boolean)) results[placeOf(entry, at)] = sent;
        }
      }
      observed.clear();
      return results;
    },
  };
}
