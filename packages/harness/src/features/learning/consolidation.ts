// Learning from past conversations, each with the model of the host that had it.
import { byteLength, plural, WaymarkError } from "@x/core/internal";
import type { Consolidation, ConsolidateOptions as LibraryOptions, Memory } from "@x/memory-governance";
import type { IndexProgress } from "@x/sessions";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { forPerson, ifCommand } from "../for-person.ts";
import { type Past, readHistory } from "./history.ts";
import { takeLease } from "./lease.ts";
import { openLedger } from "./ledger.ts";
import { type LentModel, modelFor, ownModel } from "./models.ts";

/** Which conversations to read, and with which models. */
export interface HistoryOptions {
  /** By default, the harness's `complete`. */
  models?: readonly LentModel[];
  /** The host whose model reads them all. Give it only on a person's word. By default `memory.learnWith`. */
  with?: string;
  /** Also the conversations of folders that are gone, such as a removed worktree. */
  includeGone?: boolean;
  signal?: AbortSignal;
  /** Called while transcripts that are new are indexed. */
  onProgress?(progress: IndexProgress): void;
}

/** Options of `harness.consolidate`. */
export interface ConsolidateOptions extends HistoryOptions, Pick<LibraryOptions, "dryRun" | "maxCalls" | "timeoutMs"> {
  /** Called after each call of a model, with the count of that host's conversations that it has read. */
  onRead?(progress: { host: string; done: number; total: number }): void;
}

/** What a consolidation did, with bounded text for a person. `gone` counts what `includeGone` would add. */
export type Consolidated = Consolidation & { text: string; gone: number };

export const tokensOf = (text: string): number => Math.ceil(byteLength(text) / 4);

/** The conversations by the model that may read them. Each model has an entry, since records may need it too. */
export async function assign(
  libraries: WiredLibraries,
  conversations: readonly Past[],
  options: HistoryOptions,
): Promise<Map<LentModel | undefined, Past[]>> {
  const { models = [ownModel(libraries) ?? []].flat() } = options;
  const chosen = options.with ?? (await libraries.config()).memory?.learnWith;
  const usable = models.filter(({ host }) => !chosen || host === chosen);
  const groups = new Map<LentModel | undefined, Past[]>(usable.map((model) => [model, []]));
  for (const past of conversations) {
    const model = modelFor(past.session, models, chosen);
    const group = groups.get(model) ?? [];
    group.push(past);
    groups.set(model, group);
  }
  return groups;
}

/** A model as memory calls it. Each call is entered in the ledger. */
export function metered(libraries: WiredLibraries, model: LentModel, automatic: boolean): LibraryOptions["complete"] {
  return async (prompt, options) => {
    const answer = await model.complete(prompt, options);
    const { text = "", usage } = typeof answer === "string" ? { text: answer, usage: undefined } : (answer ?? {});
    const estimated = { input: tokensOf(prompt) + (model.overheadTokens ?? 0), output: tokensOf(text) };
    const place = { repository: libraries.workspace.id, host: model.host };
    openLedger(libraries).append({ type: "called", ...place, ...(usage ?? estimated), automatic });
    return text;
  };
}

function combined(results: readonly Consolidation[], total: number, opened: ReadonlySet<string>): Consolidation {
  const unread = [...new Set(results.flatMap((result) => result.unread))];
  const read = [...opened].filter((id) => !unread.includes(id)).length;
  return {
    dryRun: results.some(({ dryRun }) => dryRun),
    steps: results.flatMap(({ steps }) => steps),
    outcomes: results.flatMap(({ outcomes }) => outcomes),
    conversations: { read, unchanged: total - read - unread.length, left: unread.length },
    unread,
    calls: results.reduce((sum, { calls }) => sum + calls, 0),
    unsupported: results.reduce((sum, { unsupported }) => sum + unsupported, 0),
    stopped: results.find(({ stopped }) => stopped)?.stopped,
    problems: [...new Set(results.flatMap(({ problems }) => problems))],
  };
}

async function readGroups(
  libraries: WiredLibraries,
  memory: Memory,
  history: readonly Past[],
  options: ConsolidateOptions,
): Promise<Consolidation> {
  const { dryRun, signal, maxCalls, timeoutMs, onRead } = options;
  const limits = { dryRun, signal, maxCalls, timeoutMs };
  const opened = new Set<string>();
  const conversations = history.map(
    (past): Past => ({
      ...past,
      turns(roles) {
        opened.add(past.id);
        return past.turns(roles);
      },
    }),
  );
  const groups = await assign(libraries, conversations, options);
  // Stated rules are read from all hosts together, so that the last word counts wherever it was said.
  const together = groups.size === 0 || (groups.size > 1 && !dryRun);
  const results = together ? [await memory.consolidate({ conversations, ...limits })] : [];
  for (const [model, own] of groups) {
    const lent = model && {
      complete: metered(libraries, model, false),
      batchBytes: model.batchBytes,
      onRead: (progress: { done: number; total: number }) => onRead?.({ host: model.host, ...progress }),
    };
    const result = await memory.consolidate({ conversations: own, ...limits, ...lent });
    results.push(result);
    // The model works, so automatic learning need not back off any longer.
    if (model && result.calls > 0 && !result.stopped) {
      openLedger(libraries).append({ type: "ran", repository: libraries.workspace.id, host: model.host, ok: true });
    }
  }
  return combined(results, history.length, opened);
}

export function describeGone(gone: number, how: string): string {
  const are = gone === 1 ? "is" : "are";
  return gone > 0 ? `${plural(gone, "conversation")} ${are} from a folder that is gone; ${how}.` : "";
}

/** Consolidates this repository's conversations into memory. */
export async function consolidate(libraries: WiredLibraries, options: ConsolidateOptions = {}): Promise<Consolidated> {
  const { signal, onProgress, includeGone, models } = options;
  const memory = await libraries.memory();
  const { conversations, gone, problems } = await readHistory(libraries, { signal, onProgress, includeGone });
  const callsModel = models ? models.length > 0 : libraries.options.complete !== undefined;
  const endLease = callsModel ? takeLease(libraries.workspace) : () => {};
  if (!endLease) {
    throw new WaymarkError("unavailable", "Another process is learning from these conversations now.", {
      hint: "Try again in a minute.",
    });
  }
  const result = await readGroups(libraries, memory, conversations, options).finally(endLease);
  result.problems.push(...problems);
  const { renderConsolidation } = await import("@x/memory-governance");
  const more = ifCommand(libraries, "see `waymark memory inbox`", "see the memory inbox");
  const text = renderConsolidation(result, { budget: 4096, more, ...forPerson(libraries) });
  const hint = describeGone(
    gone,
    ifCommand(libraries, "`waymark memory consolidate --gone` reads such", "`includeGone` reads such"),
  );
  return { ...result, gone, text: [text, hint].filter(Boolean).join("\n") };
}
