import { Workspace, Env, Clock, Bounded, Anchor, AnchorCheck } from "../core/index.js";
interface Snapshot {
    head: string;
    dirty: Record<string, string>;
    partial?: boolean;
}
type RunState = "running" | "exited" | "signalled" | "timed-out" | "cancelled" | "interrupted" | "unknown";
type Verdict = "pass" | "fail" | "unknown" | "running";
interface Capture {
    id: string;
    command: string;
    cwd: string;
    root: string;
    intent?: string;
    context?: string;
    startedAt: string;
    endedAt?: string;
    state: RunState;
    exitCode: number | null;
    signal?: string;
    verdict: Verdict;
    check: boolean;
    hidden?: string;
    background?: boolean;
    bytes: number;
    lines: number;
    partial?: string;
    failures?: string[];
    snapshot?: Snapshot;
}
declare function describeStatus({ state, verdict, exitCode, signal, hidden }: Capture): string;
interface Fix {
    fingerprint: string;
    cause: string;
    command: string;
    failedAt: string;
    failure: string;
    pass: string;
    files: string[];
    fileCount: number;
    flaky: boolean;
    times: number;
}
interface LedgerEntry {
    kind: "output" | "trimmed" | "retrieval" | "tools" | "injected";
    hostBytes?: number;
    shownBytes: number;
}
interface Balance {
    outputs: number;
    hostBytes: number;
    shownBytes: number;
    trimmedBytes: number;
    retrievalBytes: number;
    toolBytes: number;
    injectedBytes: number;
    netBytes: number;
}
interface Bill extends Balance {
    days: Array<Balance & {
        day: string;
    }>;
}
interface Ledger {
    record(entry: LedgerEntry): void;
    bill(options?: {
        since?: Date;
    }): Bill;
}
interface Failure {
    name: string;
    kind: "test" | "build";
    heading: number;
    details: number[];
}
interface Findings {
    failures: Failure[];
    summary?: number[];
    passed?: string[];
    totals?: {
        ran: number;
        skipped: number;
    };
}
type Recogniser = (lines: readonly string[]) => Findings;
interface Job {
    argv: readonly string[];
    cwd: string;
    env: Readonly<Record<string, string | undefined>>;
    stdin: "inherit" | "ignore" | Iterable<Uint8Array>;
    signal: AbortSignal;
    onOutput(chunk: Buffer, stream: 1 | 2): boolean;
}
interface Exit {
    exitCode: number | null;
    signal?: string;
    problem?: string;
}
type Executor = (job: Job) => Promise<Exit>;
interface CaptureStoreOptions {
    cwd?: string;
    home?: string;
    workspace?: Workspace;
    dir?: string;
    env?: Env;
    clock?: Clock;
    budget?: number;
    quotaBytes?: number;
    retentionDays?: number;
    maxCaptureBytes?: number;
    passthrough?: readonly string[];
    executor?: Executor;
    recognisers?: readonly Recogniser[];
    hint?: (id: string) => string;
    lessonFor?: (fix: Fix) => string | undefined | Promise<string | undefined>;
    hostCap?: number;
}
interface Citation {
    capture: Capture;
    status: string;
    excerpt: string;
    fingerprints: string[];
}
interface NumberedLine {
    number: number;
    text: string;
}
interface DiffOptions {
    exact?: boolean;
    budget?: number;
}
interface Diff extends Bounded<NumberedLine & {
    change: "added" | "removed";
}> {
    before: string;
    after: string;
    added: number;
    removed: number;
}
declare function formatDiff({ before, after, added, removed, items, omitted }: Diff): string;
interface ListOptions {
    query?: string;
    failed?: boolean;
    since?: Date;
    limit?: number;
}
interface CheckResult {
    capture: Capture;
    editedSince?: string[];
}
interface Recap {
    checks: CheckResult[];
    running: Capture[];
    recent: Bounded<Capture>;
}
declare function formatCapture(capture: Capture, now: Date): string;
declare function formatCaptures({ items, omitted }: Bounded<Capture>, now: Date): string;
declare function formatRecap({ checks, running, recent }: Recap, now: Date, budget?: number): string;
interface Listing<T extends NumberedLine = NumberedLine> extends Bounded<T> {
    id: string;
    notes: string[];
}
declare function formatListing({ items, notes }: Listing<NumberedLine & {
    context?: boolean;
}>): string;
interface SearchOptions {
    patterns: readonly string[];
    mode?: "literal" | "regex" | "words";
    ignoreCase?: boolean;
    context?: number;
    limit?: number;
    budget?: number;
}
interface Hit extends NumberedLine {
    context?: boolean;
}
interface Matches extends Listing<Hit> {
    total: number;
}
interface ShowOptions {
    range?: string;
    column?: number;
    budget?: number;
}
interface Transformed extends Bounded<string> {
    id: string;
    notes: string[];
}
declare function formatTransformed({ items, notes }: Transformed): string;
type Command = string | readonly string[];
interface Change {
    since: string;
    fixed: string[];
    new: string[];
    unchanged: string[];
    notRun: string[];
}
interface AnswerOptions {
    budget?: number;
    interest?: string;
    check?: boolean;
    context?: string;
    full?: boolean;
}
interface CommandOptions extends AnswerOptions {
    command: Command;
    cwd?: string;
    intent?: string;
}
interface RunRequest extends CommandOptions {
    instead?: Command;
    env?: Readonly<Record<string, string | undefined>>;
    timeoutSeconds?: number;
    signal?: AbortSignal;
    stdin?: "inherit" | "ignore" | Iterable<Uint8Array>;
    exact?: (chunk: Buffer, stream: 1 | 2) => boolean;
    foreground?: {
        inheritOutput: boolean;
        onSpawn?: (pid: number) => void;
    };
    onProgress?: (progress: Progress) => void;
}
interface Progress {
    id: string | null;
    seconds: number;
    bytes: number;
    lines: number;
    latest: string;
}
interface IngestRequest extends CommandOptions {
    output: string | Uint8Array | Iterable<Uint8Array>;
    exitCode?: number | null;
    ended?: "timed-out" | "cancelled";
    seconds?: number;
    partial?: string;
    hostBytes?: number;
    unseen?: boolean;
    maxBytes?: number;
}
interface RunResult {
    id: string | null;
    exitCode: number | null;
    verdict: Verdict;
    form: "whole" | "page" | "digest" | "streamed";
    text: string;
    notes: string[];
    capture: Capture;
    bytes?: Buffer;
    unseen?: boolean;
    change?: Change;
    fixed?: Fix;
    earlierFix?: Fix;
}
type StartRequest = Pick<RunRequest, "command" | "instead" | "cwd" | "intent" | "check" | "env" | "timeoutSeconds">;
interface WatchOptions extends Pick<AnswerOptions, "budget" | "interest" | "check"> {
    until?: string;
    silenceSeconds?: number;
    timeoutSeconds?: number;
    signal?: AbortSignal;
}
interface Watched extends RunResult {
    reason: "exit" | "pattern" | "silence" | "deadline";
}
interface Pruned {
    removed: number;
    freedBytes: number;
    kept: number;
    keptBytes: number;
}
interface Verified {
    checked: number;
    problems: Array<{
        id: string;
        problem: string;
    }>;
}
interface CaptureStore {
    run(request: RunRequest): Promise<RunResult>;
    runBatch(requests: readonly RunRequest[], options?: {
        concurrency?: number;
    }): Promise<RunResult[]>;
    ingest(request: IngestRequest): Promise<RunResult>;
    start(request: StartRequest): Promise<Capture>;
    watch(id: string, options?: WatchOptions): Promise<Watched>;
    cancel(id: string): Promise<Capture>;
    resetReader(context: string): void;
    get(id: string): Promise<Capture>;
    list(options?: ListOptions): Promise<Bounded<Capture>>;
    digest(id: string, options?: Pick<AnswerOptions, "budget" | "interest" | "check">): Promise<RunResult>;
    show(id: string, options?: ShowOptions): Promise<Listing>;
    search(id: string, options: SearchOptions): Promise<Matches>;
    raw(id: string): Iterable<Buffer>;
    transform(id: string, steps: readonly string[], options?: {
        budget?: number;
    }): Promise<Transformed>;
    exec(id: string, request: Omit<RunRequest, "stdin">): Promise<RunResult>;
    diff(before: string, after: string, options?: DiffOptions): Promise<Diff>;
    recap(options?: {
        since?: Date;
        limit?: number;
    }): Promise<Recap>;
    cite(id: string, range?: string): Promise<Citation>;
    anchor(id: string): Promise<Anchor>;
    checkAnchor(anchor: Anchor, round?: object): Promise<AnchorCheck>;
    fixes(): Promise<Fix[]>;
    gatherFixes(): Promise<Fix[]>;
    verify(id?: string): Promise<Verified>;
    forget(id: string): Promise<string>;
    prune(limits?: {
        quotaBytes?: number;
        retentionDays?: number;
    }): Promise<Pruned>;
    readonly ledger: Ledger;
    close(): void;
}
declare function createCaptureStore(options?: CaptureStoreOptions): CaptureStore;
export { type AnswerOptions, type Balance, type Bill, type Capture, type CaptureStore, type CaptureStoreOptions, type Change, type CheckResult, type Citation, type Command, type CommandOptions, type Diff, type DiffOptions, type Executor, type Exit, type Failure, type Findings, type Fix, type Hit, type IngestRequest, type Job, type Ledger, type LedgerEntry, type ListOptions, type Listing, type Matches, type NumberedLine, type Progress, type Pruned, type Recap, type Recogniser, type RunRequest, type RunResult, type RunState, type SearchOptions, type ShowOptions, type Snapshot, type StartRequest, type Transformed, type Verdict, type Verified, type WatchOptions, type Watched, createCaptureStore, describeStatus, formatCapture, formatCaptures, formatDiff, formatListing, formatRecap, formatTransformed };
