import { describeError } from "@x/core";
import { subjectTerms } from "../recall/terms.ts";
import { isLive, type MemoryRecord } from "../record/record.ts";
import type { Store } from "../store/store.ts";
import { partsOf, promptFor, readReply } from "./by-model.ts";
import { extractByRules } from "./by-rules.ts";
import type { Mark } from "./progress.ts";
import type { ConsolidateOptions, Consolidation, Finding, PastConversation, PastTurn } from "./types.ts";

/** The first phase's result. */
export interface Extraction
  extends Pick<Consolidation, "conversations" | "calls" | "unsupported" | "stopped" | "problems"> {
  findings: Finding[];
  marks: Mark[];
}

const RECORDS_SHOWN = 30;

/** The records in force that share the most words with these turns. */
function recordsAbout(store: Store, turns: readonly PastTurn[]): MemoryRecord[] {
  const index = store.index();
  const counts = new Map<MemoryRecord, number>();
  for (const term of subjectTerms(turns.map(({ text }) => text).join("\n"))) {
    for (const { record, exact } of index.lookUp(term)) {
      if (exact && isLive(record)) counts.set(record, (counts.get(record) ?? 0) + 1);
    }
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, RECORDS_SHOWN)
    .map(([record]) => record);
}

/** The model's reply, or `undefined` once time is up, whether or not the model obeys its signal. */
async function ask(
  { complete, signal }: ConsolidateOptions,
  prompt: string,
  deadline: number,
): Promise<{ text: unknown } | undefined> {
  const end = new AbortController();
  const stop = (): void => end.abort();
  const timer = setTimeout(stop, Math.min(deadline - performance.now(), 2 ** 31 - 1));
  signal?.addEventListener("abort", stop);
  const ended = new Promise<undefined>((resolve) => end.signal.addEventListener("abort", () => resolve(undefined)));
  try {
    return await Promise.race([ended, (async () => ({ text: await complete?.(prompt, { signal: end.signal }) }))()]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

/** Reads what is new in each conversation: all of them by rules first, since that is quick, and then with the model. */
export async function extract(
  store: Store,
  options: ConsolidateOptions,
  markOf: (conversation: string, by: Mark["by"]) => Mark,
): Promise<Extraction> {
  const { conversations, signal, maxCalls = 8, timeoutMs = 120_000 } = options;
  const deadline = performance.now() + timeoutMs;
  const found: Omit<Extraction, "conversations" | "marks"> = { findings: [], calls: 0, unsupported: 0, problems: [] };

  function mayGoOn(): boolean {
    signal?.throwIfAborted();
    if (performance.now() >= deadline) found.stopped ??= "time";
    return !found.stopped;
  }

  async function byRules(conversation: PastConversation, mark: Mark): Promise<void> {
    for await (const turn of conversation.turns()) {
      if (!mayGoOn()) return;
      if (turn.line <= mark.line) continue;
      found.findings.push(...extractByRules(conversation.id, turn));
      mark.line = turn.line;
    }
    mark.size = conversation.size;
  }

  async function byModel(conversation: PastConversation, mark: Mark): Promise<void> {
    for await (const { turns, line, isLast } of partsOf(conversation, mark.line)) {
      if (turns.length > 0) {
        if (found.calls >= maxCalls) found.stopped ??= "calls";
        if (!mayGoOn()) return;
        found.calls++;
        const records = recordsAbout(store, turns);
        const reply = await ask(options, promptFor(turns, records), deadline).catch((error) => {
          found.stopped = "model";
          found.problems.push(`The model failed: ${describeError(error)}`);
        });
        if (!reply) {
          found.stopped ??= "time";
          return;
        }
        const read = readReply(reply.text, conversation.id, turns, records);
        if (!read) {
          const next = mark.failed ? "That was the second try, so it is passed over" : "The next run tries once more";
          found.problems.push(`The model's reply on ${conversation.id} was not the JSON that was asked for. ${next}.`);
          if (!mark.failed) {
            mark.failed = true;
            return;
          }
        }
        found.findings.push(...(read?.findings ?? []));
        found.unsupported += read?.unsupported ?? 0;
      }
      Object.assign(mark, { line, failed: undefined, size: isLast ? conversation.size : undefined });
    }
  }

  const passes = [["rules", byRules] as const, ...(options.complete ? [["model", byModel] as const] : [])];
  const jobs = passes
    .flatMap(([by, read]) =>
      conversations.map((conversation) => ({ conversation, read, mark: markOf(conversation.id, by) })),
    )
    .filter(({ conversation, mark }) => conversation.size > (mark.size ?? -1));
  const marks: Mark[] = [];
  for (const { conversation, read, mark } of jobs) {
    if (!mayGoOn()) break;
    const before = JSON.stringify(mark);
    await read(conversation, mark).catch((error) => {
      found.problems.push(`${conversation.id} could not be read: ${describeError(error)}`);
    });
    if (JSON.stringify(mark) !== before) marks.push(mark);
  }
  signal?.throwIfAborted();
  const count = (those: typeof jobs): number => new Set(those.map(({ conversation }) => conversation)).size;
  const left = count(jobs.filter(({ conversation, mark }) => mark.size !== conversation.size));
  return {
    ...found,
    marks,
    conversations: { read: count(jobs) - left, unchanged: conversations.length - count(jobs), left },
  };
}
