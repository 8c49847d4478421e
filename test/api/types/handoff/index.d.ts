import { Clock, LogProblem, Bounded, Env } from "../core/index.js";
declare function changedFiles(worktree: string): string[];
interface Page {
    name: string;
    text: string;
    at: string;
}
interface Topic {
    name: string;
    by: "human" | "agent";
}
type Change = {
    type: "written";
    page: string;
    text: string;
} | {
    type: "discarded";
    page: string;
} | {
    type: "topic";
    topic: Topic | null;
};
type NotebookEntry = Change & {
    v: 1;
    at: string;
};
interface NotebookStorage {
    append(entry: NotebookEntry): void;
    read(): readonly unknown[];
}
declare function memoryNotebookStorage(): NotebookStorage;
interface CheckResult {
    command: string;
    status: "passed" | "failed" | "unknown";
    capture?: string;
    predatesEdit?: boolean;
}
interface RunningJob {
    command: string;
    capture?: string;
}
interface Observed {
    request?: string;
    changedFiles?: readonly string[];
    checks?: readonly CheckResult[];
    jobs?: readonly RunningJob[];
}
interface HandoffDraft extends Observed {
    task: string;
    brief: string;
    worktree: string;
    branch?: string;
    host?: string;
}
interface Handoff extends HandoffDraft {
    id: string;
    at: string;
    topic?: Topic;
    pages: Page[];
    changedFiles: string[];
    omittedFiles: number;
    checks: CheckResult[];
    jobs: RunningJob[];
    resumedBy: string[];
}
interface PageSummary {
    name: string;
    bytes: number;
    at: string;
    preview: string;
}
interface TopicAdvice {
    suggest: "spawn" | "handoff" | "set-topic";
    text: string;
}
declare function adviseOnTopic(topic: Topic | undefined, subject: string): TopicAdvice;
interface NotebookOptions {
    storage?: NotebookStorage;
    maxPageBytes?: number;
    maxPages?: number;
    clock?: Clock;
}
interface TopicChange {
    topic: Topic;
    accepted: boolean;
    advice?: TopicAdvice;
}
interface Notebook {
    write(name: string, text: string, options?: {
        append?: boolean;
    }): PageSummary;
    read(name: string): Page;
    discard(name: string): void;
    index(): PageSummary[];
    pages(): Page[];
    restore(pages: readonly Page[]): void;
    topic(): Topic | undefined;
    setTopic(name: string, by: Topic["by"]): TopicChange;
    clearTopic(by: Topic["by"]): boolean;
}
declare function openNotebook(options?: NotebookOptions): Notebook;
interface Restored {
    restored: string[];
    kept: string[];
    setAside: string[];
}
interface HandoffsOptions {
    dir?: string;
    retentionDays?: number;
    clock?: Clock;
}
interface Handoffs {
    save(draft: HandoffDraft, notebook: Notebook): Handoff;
    get(id: string): Handoff;
    list(filter?: {
        task?: string;
        worktree?: string;
    }): Handoff[];
    pending(task: string): Handoff | undefined;
    candidates(worktree: string): Handoff[];
    resume(id: string, into: {
        task: string;
        notebook: Notebook;
    }): Restored & {
        handoff: Handoff;
    };
    problems(): LogProblem[];
}
declare function openHandoffs(options?: HandoffsOptions): Handoffs;
type HandoffChoice = {
    handoff: Handoff;
    choices?: undefined;
} | {
    handoff?: undefined;
    choices: Handoff[];
};
declare function chooseHandoff(handoffs: Handoffs, { task, worktree }: {
    task?: string;
    worktree: string;
}): HandoffChoice;
interface RenderHandoffOptions {
    budget?: number;
    here?: {
        worktree: string;
        branch?: string;
    };
}
declare function renderHandoff(handoff: Handoff, options?: RenderHandoffOptions): string;
declare function renderHandoffLine(handoff: Handoff, now: Date): string;
declare function renderHandoffList({ items, omitted }: Bounded<Handoff>, now: Date): string;
declare function renderRestored({ restored, kept, setAside }: Restored): string;
interface FileNotebookOptions {
    dir: string;
    task: string;
    retentionDays?: number;
    clock?: Clock;
}
declare function taskFromEnv(env: Env): string | undefined;
declare function defaultTask(worktree: string): string;
declare function fileNotebookStorage(options: FileNotebookOptions): NotebookStorage & {
    problems(): readonly LogProblem[];
};
interface IndexOptions {
    topic?: Topic;
    budget?: number;
    omitted?: number;
}
declare function renderIndex(pages: readonly PageSummary[], options?: IndexOptions): string;
declare function renderTopicChange({ topic, accepted, advice }: TopicChange): string;
declare function chooseOldOutput<T extends {
    text: string;
}>(results: readonly T[]): T[];
interface PressureState {
    told: number;
}
type ContextUsage = number | {
    tokens?: number | null;
    window?: number | null;
} | null | undefined;
interface Pressure {
    state: PressureState;
    percent?: number;
    band?: number;
    high: boolean;
    notice?: string;
}
interface PressureOptions {
    bands?: readonly number[];
    topic?: Topic;
}
declare function readPressure(state: PressureState | undefined, usage: ContextUsage, options?: PressureOptions): Pressure;
interface TokenUsage {
    input: number;
    output: number;
}
interface ChildTask {
    prompt: string;
    label?: string;
}
interface ChildRequest {
    prompt: string;
    label: string;
    notebook: Notebook;
    readOnly: boolean;
    signal: AbortSignal;
    report(progress: {
        activity?: string;
        usage?: TokenUsage;
    }): void;
}
type RunChild = (request: ChildRequest) => Promise<{
    text: string;
    usage?: TokenUsage;
}>;
interface ChildResult {
    label: string;
    status: "done" | "failed" | "timeout" | "aborted";
    text: string;
    truncated: boolean;
    usage?: TokenUsage;
    ms: number;
}
declare function renderChildResults(results: readonly ChildResult[], budget?: number): string;
interface SpawnerOptions {
    runChild: RunChild;
    notebook: Notebook;
    readOnly?: boolean | (() => boolean);
    isChild?: boolean;
    maxChildren?: number;
    timeoutMs?: number;
    resultBytes?: number;
}
interface ChildProgress {
    index: number;
    label: string;
    status: "running" | ChildResult["status"];
    activity?: string;
    usage?: TokenUsage;
}
interface SpawnOptions {
    signal?: AbortSignal;
    onProgress?(progress: ChildProgress): void;
}
interface Spawner {
    spawn(tasks: readonly ChildTask[], options?: SpawnOptions): Promise<ChildResult[]>;
    refuseChild(action: "spawn" | "hand off"): void;
}
declare function createSpawner(options: SpawnerOptions): Spawner;
export { type CheckResult, type ChildProgress, type ChildRequest, type ChildResult, type ChildTask, type ContextUsage, type FileNotebookOptions, type Handoff, type HandoffChoice, type HandoffDraft, type Handoffs, type HandoffsOptions, type IndexOptions, type Notebook, type NotebookEntry, type NotebookOptions, type NotebookStorage, type Observed, type Page, type PageSummary, type Pressure, type PressureOptions, type PressureState, type RenderHandoffOptions, type Restored, type RunChild, type RunningJob, type SpawnOptions, type Spawner, type SpawnerOptions, type TokenUsage, type Topic, type TopicAdvice, type TopicChange, adviseOnTopic, changedFiles, chooseHandoff, chooseOldOutput, createSpawner, defaultTask, fileNotebookStorage, memoryNotebookStorage, openHandoffs, openNotebook, readPressure, renderChildResults, renderHandoff, renderHandoffLine, renderHandoffList, renderIndex, renderRestored, renderTopicChange, taskFromEnv };
