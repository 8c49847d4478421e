import type { Anchor, AnchorCheck, Bounded } from "@x/core";
import { addRemark } from "./answer/remarks.ts";
import type { Capture } from "./capture.ts";
import type { Fix } from "./fixes/fixes.ts";
import type { Ledger } from "./ledger/ledger.ts";
import { type CaptureStoreOptions, openStore } from "./open-store.ts";
import { forgetReader } from "./rerun/last-run.ts";
import type { Citation } from "./retrieve/cite.ts";
import type { Diff, DiffOptions } from "./retrieve/diff.ts";
import type { ListOptions, Recap } from "./retrieve/history.ts";
import type { Listing } from "./retrieve/listing.ts";
import type { Matches, SearchOptions } from "./retrieve/search.ts";
import type { AllMatches, SearchAllOptions } from "./retrieve/search-all.ts";
import type { ShowOptions } from "./retrieve/show.ts";
import type { Transformed } from "./retrieve/transform.ts";
import type { StartRequest } from "./run/background.ts";
import type { AnswerOptions, IngestRequest, RunRequest, RunResult } from "./run/request.ts";
import { ingest, run, runBatch } from "./run/run.ts";
import type { Watched, WatchOptions } from "./run/watch.ts";
import { findStored } from "./store/catalogue.ts";
import type { Pruned } from "./store/quota.ts";
import { readPieces } from "./store/reader.ts";
import type { Stored } from "./store/record.ts";
import type { Verified } from "./store/upkeep.ts";

/** Runs commands and keeps their output. Wherever an id is asked for, its start will do, and so will `last`. */
export interface CaptureStore extends AsyncDisposable {
  /** Runs a command to its end. A failing command is a result, not an error; so is one that cannot be stored. */
  run(request: RunRequest): Promise<RunResult>;
  /** Runs commands, four at a time unless told otherwise, and gives their results in the order asked. */
  runBatch(requests: readonly RunRequest[], options?: { concurrency?: number }): Promise<RunResult[]>;
  /** Keeps output that a host has already produced, and answers as `run` would have. */
  ingest(request: IngestRequest): Promise<RunResult>;
  /** Starts a command in the background. */
  start(request: StartRequest): Promise<Capture>;
  /** Waits for a run's end, a pattern, silence or a deadline. */
  watch(id: string, options?: WatchOptions): Promise<Watched>;
  /** Ends a run and all that it started, keeping its output. */
  cancel(id: string): Promise<Capture>;
  /** Call this when a reader's context is cut: its next run of any command gets a full digest. */
  resetReader(context: string): void;
  get(id: string): Promise<Capture>;
  /** Captures of this repository, newest first. */
  list(options?: ListOptions): Promise<Bounded<Capture>>;
  /** Makes a capture's answer again, perhaps with another budget or interest. */
  digest(id: string, options?: Pick<AnswerOptions, "budget" | "interest" | "check">): Promise<RunResult>;
  /** The text that its reader was given in place of the output. Nothing, if that was the output itself or was not recorded. */
  given(id: string): string | undefined;
  /** A range of lines, masked. */
  show(id: string, options?: ShowOptions): Promise<Listing>;
  /** Matching lines, masked. */
  search(id: string, options: SearchOptions): Promise<Matches>;
  /** Matching lines of every capture, newest first. */
  searchAll(options: SearchAllOptions): Promise<AllMatches>;
  /** The exact bytes that were kept, checked as they are read. They are not masked: never give them to a model. */
  raw(id: string): Iterable<Buffer>;
  /** Runs the lines through steps such as `["match=ERROR", "column=3", "top=5"]`. */
  transform(id: string, steps: readonly string[], options?: { budget?: number }): Promise<Transformed>;
  /** Runs a command with a capture's exact bytes as its input. */
  exec(id: string, request: Omit<RunRequest, "stdin">): Promise<RunResult>;
  diff(before: string, after: string, options?: DiffOptions): Promise<Diff>;
  /** The last result of each check in this worktree and whether it is out of date, running jobs, and the latest commands. */
  recap(options?: { since?: Date; limit?: number }): Promise<Recap>;
  /** A capture's status and its telling lines, or a range of them, to keep as evidence. */
  cite(id: string, range?: string): Promise<Citation>;
  /** An anchor to the command of a capture that passed. */
  anchor(id: string): Promise<Anchor>;
  /** Says whether a command anchor's pass still describes this worktree. It runs nothing. Calls with the same `round` object share one snapshot. */
  checkAnchor(anchor: Anchor, round?: object): Promise<AnchorCheck>;
  /** What changed before failing commands passed again, latest first. */
  fixes(): Promise<Fix[]>;
  /** Copies to the home the fixes that a sandboxed run left in the worktree, and gives those that are new there. */
  gatherFixes(): Promise<Fix[]>;
  /** Reads one capture or all back against their checksums. */
  verify(id?: string): Promise<Verified>;
  /** Deletes a capture and what was derived from it, and gives its whole id. */
  forget(id: string): Promise<string>;
  /** Applies the quota now, or a stricter one. Runs do this by themselves. */
  prune(limits?: { quotaBytes?: number; retentionDays?: number }): Promise<Pruned>;
  readonly ledger: Ledger;
  /** Releases the pipes that are held ready. The store can still be used. */
  close(): void;
}

const afterRun = (): Promise<typeof import("./after-run.ts")> => import("./after-run.ts");

/** Opens the captures of the repository that holds `cwd`. Each part's code is loaded when it is first used. */
export function openCaptures(options: CaptureStoreOptions = {}): CaptureStore {
  const store = openStore(options);
  const find = (id: string): Stored => findStored(store.folders, id);
  function* bytesOf(stored: Stored): Generator<Buffer> {
    for (const piece of readPieces(stored)) yield piece.bytes;
  }
  let checker: Promise<(anchor: Anchor, round?: object) => AnchorCheck> | undefined;
  const { wordHint } = store;
  return {
    run: (request) => run(store, request),
    runBatch: (requests, { concurrency = 4 } = {}) => runBatch(store, requests, concurrency),
    ingest: async (request) => ingest(store, request),
    start: async (request) => (await import("./run/background.ts")).start(store, request),
    watch: async (id, how) => (await afterRun()).watch(store, id, how),
    cancel: async (id) => (await afterRun()).cancel(store, id),
    resetReader: (context) => forgetReader(store.folders, context, store.clock()),
    get: async (id) => find(id).capture,
    list: async (how) => (await afterRun()).list(store, how),
    digest: async (id, how = {}) => (await afterRun()).answerStored(store, find(id), how),
    given: (id) => find(id).given,
    show: async (id, how) => (await afterRun()).show(find(id), how, wordHint),
    search: async (id, how) =>
      how.mode === "words"
        ? (await import("./retrieve/ranked.ts")).searchWords(find(id), how, wordHint)
        : (await afterRun()).searchLines(find(id), how, wordHint),
    searchAll: async (how) => (await afterRun()).searchAll(store, how),
    raw: (id) => bytesOf(find(id)),
    transform: async (id, steps, how) => (await afterRun()).transform(find(id), steps, how, wordHint),
    exec: async (id, request) => {
      const stored = find(id);
      const { partial, id: source } = stored.capture;
      const secrets = (await afterRun()).secretsOf(stored);
      const result = await run(store, { intent: `on capture ${source}`, ...request, secrets, stdin: bytesOf(stored) });
      if (partial) addRemark(result, { kind: "partial", text: `Its input was partial: ${partial}.` });
      return result;
    },
    diff: async (before, after, how) => (await afterRun()).diff(find(before), find(after), how),
    recap: async (how) => (await afterRun()).recap(store, how),
    cite: async (id, range) => (await afterRun()).cite(store, find(id), range),
    anchor: async (id) => (await afterRun()).anchorTo(find(id)),
    async checkAnchor(anchor, round) {
      checker ??= afterRun().then(({ anchorChecker }) => anchorChecker(store));
      return (await checker)(anchor, round);
    },
    fixes: async () => store.fixes.list(),
    gatherFixes: async () => store.fixes.gather(),
    verify: async (id) => (await afterRun()).verify(store, id),
    forget: async (id) => (await afterRun()).forget(store, id),
    prune: async (limits) => (await afterRun()).pruneAll(store, limits),
    ledger: store.ledger,
    close: () => store.pipes.close(),
    [Symbol.asyncDispose]: async () => store.pipes.close(),
  };
}
