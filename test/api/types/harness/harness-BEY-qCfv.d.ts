import { Env, Clock, Config, LogStorage, Bounded, StateStorage, Anchor, Workspace, AnchorCheck } from "../core/index.js";
import { Executor, Recogniser, CaptureStore, Bill, Fix } from "../ctx-store/index.js";
import { Decisions, Accepted } from "../decisions/index.js";
import { Handoffs, TokenUsage, NotebookStorage, PressureState, RunChild, Notebook, Observed } from "../handoff/index.js";
import { Guard, Policy } from "../policy/index.js";
import * as z from "zod/mini";
import { Memory, Consolidation, Evidence } from "../memory-governance/index.js";
import { Sessions, IndexProgress } from "../sessions/index.js";
import { CustomLanguage, Navigator } from "../nav/index.js";
type Part = "run" | "output" | "nav" | "memory" | "decisions" | "sessions" | "notebook" | "policy";
interface HarnessOptions {
    cwd?: string;
    home?: string;
    env?: Env;
    clock?: Clock;
    host?: string;
    config?: Config;
    without?: readonly Part[];
    command?: string;
    hostCap?: number;
    executor?: Executor;
    recognisers?: readonly Recogniser[];
    languages?: readonly CustomLanguage[];
    transcriptDirs?: readonly string[];
    storage?: {
        capturesDir?: string;
        memory?: {
            project: LogStorage;
            global: LogStorage;
        };
        decisions?: LogStorage;
    };
    complete?: (prompt: string, options: {
        signal: AbortSignal;
    }) => Promise<string>;
    ownProcess?: boolean;
}
interface Libraries {
    config(): Promise<Config>;
    captures(): Promise<CaptureStore>;
    nav(): Promise<Navigator>;
    memory(): Promise<Memory>;
    decisions(): Promise<Decisions>;
    sessions(): Promise<Sessions>;
    handoffs(): Promise<Handoffs>;
    guard(): Promise<Guard>;
}
type Verdict = "skip" | "approve" | "revise" | "merge" | "defer" | "reject";
interface Question {
    id: string;
    claim: string;
    text: string;
    choices: Array<{
        verdict: Verdict;
        label: string;
    }>;
}
interface Inbox {
    questions(options?: {
        limit?: number;
        ids?: readonly string[];
    }): Promise<Bounded<Question>>;
    answer(id: string, verdict: Verdict | undefined, claim?: string): Promise<string>;
}
type Action = {
    type: "append";
    to: "system" | "model" | "user";
    text: string;
} | {
    type: "replace";
    what: "command";
    command: string;
} | {
    type: "replace";
    what: "result";
    id: string;
    text: string;
    capture?: string;
} | {
    type: "block";
    reason: string;
} | {
    type: "cut";
    summary: string;
    handoff: string;
} | {
    type: "ask";
    question: Question;
};
type HostCall = {
    id: string;
} & ({
    kind: "shell";
    command: string;
    cwd?: string;
} | {
    kind: "read" | "write";
    paths: readonly string[];
} | {
    kind: "other";
});
interface ShellResult {
    output: string | Uint8Array | Iterable<Uint8Array>;
    exitCode?: number | null;
    ended?: "timed-out" | "cancelled";
    seconds?: number;
    partial?: string;
    shown?: string;
    fixed?: boolean;
    maxBytes?: number;
}
interface PastResult {
    id: string;
    label: string;
    text: string;
    capture?: string;
}
interface TurnEnd {
    usage?: number | {
        tokens?: number | null;
        window?: number | null;
    } | null;
    siblings?: readonly PastResult[];
    results?: () => readonly PastResult[];
    settled?: {
        counts?: {
            user: number;
            assistant: number;
            tool: number;
        };
        lastReply?: string;
    };
}
interface ObjectSchema {
    type: "object";
    properties: Record<string, Record<string, unknown>>;
    required?: string[];
}
interface Tool {
    name: string;
    description: string;
    schema: z.ZodMiniObject;
    readonly parameters: ObjectSchema;
    readOnly: boolean;
    openWorld: boolean;
}
interface CallOptions {
    signal?: AbortSignal;
    onProgress?: (text: string) => void;
}
interface ToolResult {
    text: string;
    isError: boolean;
    capture?: string;
    usage?: TokenUsage;
}
declare function definitionsOf(tools: readonly Tool[]): Array<Pick<Tool, "name" | "description" | "parameters">>;
interface ConversationOptions {
    id: string;
    task?: string;
    child?: boolean;
    notebook?: NotebookStorage;
    persist?: boolean;
    state?: StateStorage<ConversationState>;
    userMessages?: () => readonly string[] | Promise<readonly string[]>;
    hasTranscript?: () => boolean;
    reportsCuts?: boolean;
    runChild?: RunChild;
    canCut?: boolean;
    cutTool?: string;
    sandbox?: (command: string, cwd: string) => readonly string[];
    canRewrite?: boolean;
    reviewDestructive?: boolean;
    hostRule?: (words: readonly string[], exact: boolean) => string | undefined | Promise<string | undefined>;
}
interface ConversationState {
    startedAt?: string;
    readOnly?: boolean;
    paused?: boolean;
    pressure?: PressureState;
    standing?: string[];
    told?: string[];
    heard?: Array<[
        hash: string,
        at: string
    ]>;
    stopped?: string[];
}
interface Start {
    resumed?: boolean;
    standing?: string;
    recap?: boolean;
}
interface UserMessage {
    text: string;
    typed: boolean;
}
interface Views {
    memoryStats(): Promise<string>;
    memories(kind?: string): Promise<string>;
    why(query?: string): Promise<string>;
    prune(): Promise<string>;
    decisions(query?: string): Promise<string>;
    notebook(page?: string): Promise<string>;
    original(capture: string): Promise<string>;
}
interface Status {
    percent?: number;
    high: boolean;
    pages: number;
    topic?: string;
    inbox: number;
    readOnly: boolean;
    paused: boolean;
}
interface Conversation {
    readonly tools: readonly Tool[];
    call(name: string, args: unknown, options?: CallOptions): Promise<ToolResult>;
    start(event?: Start): Promise<Action[]>;
    userMessage(message: UserMessage): Promise<Action[]>;
    beforeTool(call: HostCall): Promise<Action[]>;
    afterTool(call: HostCall, result?: ShellResult): Promise<Action[]>;
    turnEnd(turn?: TurnEnd): Promise<Action[]>;
    contextCut(): Promise<Action[]>;
    close(): Promise<Action[]>;
    set(modes: {
        readOnly?: boolean;
        paused?: boolean;
    }): void;
    isReadOnly(): Promise<boolean>;
    status(): Promise<Status>;
    readonly views: Views;
    notebook(): Promise<Notebook>;
    policy(): Promise<Policy>;
}
interface DocumentKind {
    name: string;
    description: string;
}
interface Documents {
    kinds(): DocumentKind[];
    read(name: string): Promise<string>;
}
interface ConsolidateOptions {
    dryRun?: boolean;
    signal?: AbortSignal;
    onProgress?(progress: IndexProgress): void;
}
type Consolidated = Consolidation & {
    text: string;
};
interface Cited {
    evidence: Evidence;
    anchor?: Anchor;
    tags: string[];
}
interface Finding {
    ok: boolean;
    what: string;
    mend?: string;
}
interface Stats {
    root: string;
    bill: Bill;
    savedTokens: number;
    caveats: string[];
    inbox: Bounded<string>;
    stale: Bounded<string>;
    decisions: Bounded<string>;
}
interface Joins {
    resolveAnchor(anchor: Anchor, round?: object): Promise<AnchorCheck>;
    renewAnchor(anchor: Anchor): Promise<Anchor | undefined>;
    makeAnchors(targets: readonly string[]): Promise<Anchor[]>;
    suggestAnchors(claim: string): Promise<Anchor[]>;
    cite(reference: string): Promise<Cited>;
    lessonFor(fix: Fix): Promise<string | undefined>;
    proposeShield(fix: Fix): Promise<string | undefined>;
    raiseConflicts(accepted: Accepted): Promise<void>;
    tellOnce(reader: string, paths: readonly string[]): Promise<string>;
    observe(): Promise<Observed>;
}
interface Harness {
    readonly workspace: Workspace;
    readonly tools: readonly Tool[];
    conversation(options: ConversationOptions): Conversation;
    readonly inbox: Inbox;
    readonly documents: Documents;
    readonly libraries: Libraries;
    readonly joins: Joins;
    stats(options?: {
        since?: Date;
    }): Promise<Stats>;
    checkUp(): Promise<Finding[]>;
    consolidate(options?: ConsolidateOptions): Promise<Consolidated>;
    close(): Promise<void>;
}
declare function createHarness(options?: HarnessOptions): Harness;
export { type Action as A, type CallOptions as C, type DocumentKind as D, type Finding as F, type Harness as H, type Inbox as I, type Joins as J, type Libraries as L, type ObjectSchema as O, type Part as P, type Question as Q, type Stats as S, type Tool as T, type UserMessage as U, type Verdict as V, type Cited as a, type ConsolidateOptions as b, type Consolidated as c, type Conversation as d, type ConversationOptions as e, type ConversationState as f, type Documents as g, type HarnessOptions as h, type HostCall as i, type PastResult as j, type ShellResult as k, type Start as l, type Status as m, type ToolResult as n, type TurnEnd as o, type Views as p, createHarness as q, definitionsOf as r };
