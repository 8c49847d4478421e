import { Workspace, LogStorage, Config, ResolveAnchor, Anchor, Clock, LogEvent, Env, Checked, Bounded, SharedFiles, LogProblem, Published, SharedFile } from "../core/index.js";
type ReviewMode = "strict" | "tiered" | "auto";
interface MemoryOptions {
    workspace?: Workspace;
    dir?: string;
    globalDir?: string;
    storage?: {
        project: LogStorage;
        global: LogStorage;
    };
    branches?: () => {
        current?: string;
        default?: string;
    };
    review?: ReviewMode;
    contextBudget?: number;
    noteDays?: number;
    workbook?: boolean;
    capture?: Config["capture"];
    resolveAnchor?: ResolveAnchor;
    renewAnchor?: (anchor: Anchor) => Anchor | undefined | Promise<Anchor | undefined>;
    onNotice?: (message: string) => void;
    clock?: Clock;
}
declare const KINDS: readonly [
    "preference",
    "knowledge",
    "failure_shield",
    "workflow",
    "instruction",
    "correction",
    "project_state",
    "limitation"
];
type Kind = (typeof KINDS)[number];
declare const STATUSES: readonly [
    "candidate",
    "active",
    "contested",
    "stale",
    "superseded",
    "deprecated",
    "forgotten",
    "rejected",
    "expired",
    "merged",
    "unreviewed"
];
type Status = (typeof STATUSES)[number];
declare const CHANNELS: readonly [
    "person",
    "user",
    "agent",
    "import",
    "consolidation",
    "projection",
    "shared"
];
type Channel = (typeof CHANNELS)[number];
interface Scope {
    level: "global" | "project" | "branch";
    branch?: string;
    paths?: string[];
}
interface Evidence {
    kind: "quote" | "capture" | "file" | "note";
    excerpt: string;
    ref?: string;
    command?: string;
    status?: string;
    lines?: string;
    at?: string;
}
interface Content {
    claim: string;
    kind: Kind;
    ruleType?: string;
    tags: string[];
    topic: string;
    scope: Scope;
    confidence: number;
    evidence: Evidence[];
    anchors: Anchor[];
    exceptions: string[];
    reviewAt: string;
}
interface Provenance {
    channel: Channel;
    conversation?: string;
    ref?: string;
}
interface MemoryRecord extends Content {
    id: string;
    status: Status;
    provenance: Provenance;
    createdAt: string;
    updatedAt: string;
    reviewed: boolean;
    reasons: string[];
    reinforcements: number;
    supersedes: string[];
    corrects?: string;
    successor?: string;
    deferredUntil?: string;
    request?: {
        action: "retire" | "forget";
        reason: string;
        channel: Channel;
    };
    shared: boolean;
}
interface Proposal extends Partial<Content> {
    claim: string;
    supersedes?: string[];
    corrects?: string;
    importKey?: string;
}
interface Source extends Provenance {
    userMessages?: readonly string[];
    at?: string;
}
declare function isLive({ status }: {
    status: Status;
}): boolean;
type MemoryEvent = LogEvent & {
    record: string;
    by: Channel;
} & ({
    type: "created";
    status: Status;
    content: Content;
    source?: Omit<Provenance, "channel">;
    reasons?: string[];
    supersedes?: string[];
    corrects?: string;
    importKey?: string;
} | {
    type: "revised";
    changes: Partial<Content>;
} | {
    type: "marked";
    status: Status;
    reason?: string;
    successor?: string;
} | {
    type: "reinforced";
    evidence: Evidence[];
} | {
    type: "deferred";
    until: string;
} | {
    type: "requested";
    action: "retire" | "forget";
    reason: string;
} | {
    type: "dismissed";
} | {
    type: "imported";
    importKey: string;
} | {
    type: "shared";
    revisions: string[];
    digest?: string;
} | {
    type: "purged";
    keys: string[];
});
interface ConversationSoFar {
    conversation: string;
    folder: string;
    userMessages: readonly string[];
    counts?: RawMemory["counts"];
    lastReply?: string;
}
interface RawMemory {
    conversation: string;
    at: string;
    folder: string;
    task: string;
    counts: {
        user: number;
        assistant: number;
        tool: number;
    };
    preview?: string;
}
interface Related {
    conflicts: MemoryRecord[];
    similar: MemoryRecord[];
}
interface Outcome extends Related {
    outcome: "saved" | "waiting" | "duplicate" | "dropped" | "refused";
    record?: MemoryRecord;
    reasons: string[];
}
type Step = {
    source: Source;
} & ({
    action: "add";
    proposal: Proposal;
} | {
    action: "merge" | "contradict";
    record: string;
    proposal: Proposal;
} | {
    action: "retire" | "forget";
    record: string;
    reason: string;
});
interface PastTurn {
    line: number;
    role: string;
    typed: boolean;
    text: string;
    timestamp: string;
}
interface PastConversation {
    id: string;
    size: number;
    turns(): Iterable<PastTurn> | AsyncIterable<PastTurn>;
}
interface ConsolidateOptions {
    conversations: readonly PastConversation[];
    complete?: (prompt: string, options: {
        signal: AbortSignal;
    }) => Promise<string>;
    dryRun?: boolean;
    signal?: AbortSignal;
    maxCalls?: number;
    timeoutMs?: number;
}
interface Consolidation {
    dryRun: boolean;
    steps: Step[];
    outcomes: Outcome[];
    conversations: {
        read: number;
        unchanged: number;
        left: number;
    };
    calls: number;
    unsupported: number;
    stopped?: "calls" | "time" | "model";
    problems: string[];
}
interface ImportOptions {
    paths?: readonly string[];
    anyProject?: boolean;
    env?: Env;
}
interface ImportSource {
    name: string;
    path: string;
    claims: number;
    skipped: Record<string, number>;
    unmappedKeys: string[];
}
interface ImportPlan {
    sources: ImportSource[];
    claims: Array<{
        ref: string;
        proposal: Proposal;
    }>;
    problems: string[];
    unrecognised: string[];
}
interface Import {
    dryRun: boolean;
    sources: ImportSource[];
    outcomes: Array<Outcome & {
        ref: string;
    }>;
    left: number;
    problems: string[];
}
interface Refresh {
    written: string[];
    notices: string[];
}
interface Filter {
    status?: readonly Status[];
    kind?: readonly Kind[];
    level?: Scope["level"];
    topic?: string;
    tag?: string;
    ruleType?: string;
    file?: string;
    since?: Date;
    anyBranch?: boolean;
}
interface ScoreParts {
    text: number;
    coverage: number;
    confidence: number;
    standing: number;
}
type CheckedRecord = MemoryRecord & Checked;
interface Recalled extends CheckedRecord {
    score: number;
    marks: Array<"contested" | "stale" | "unreviewed" | "low confidence" | "review overdue">;
    explanation?: {
        matched: string[];
        parts: ScoreParts;
    };
}
interface NearMiss {
    id: string;
    claim?: string;
    matched: string[];
    reason: string;
}
interface Recall extends Bounded<Recalled> {
    nearMisses?: NearMiss[];
}
interface RecallOptions extends Filter {
    limit?: number;
    explain?: boolean;
}
interface MemoryBlock extends Bounded<CheckedRecord> {
    text: string;
}
interface ContextOptions {
    budget?: number;
    task?: string;
}
interface RelevantOptions extends ContextOptions {
    exclude?: Iterable<string>;
    limit?: number;
}
interface InboxItem extends MemoryRecord, Related {
    needs: "candidate" | "request" | "contested" | "changed" | "due";
    replaces: MemoryRecord[];
}
interface ApproveOptions {
    conflicts?: "replace" | "keep";
}
interface Accepted {
    id: string;
    file: string;
    outcome: "added" | "updated" | "retired" | "unchanged" | "waiting";
}
interface Prune {
    expiredCandidates: number;
    noteDays: number;
    rawMemories: number;
    erasedLines: number;
}
interface Purge {
    id: string;
    status: "forgotten";
    purged: string[];
    sharedFiles: string[];
    remaining: string[];
}
interface MemoryStats {
    records: number;
    inbox: number;
    notes: number;
    topics: number;
    anchored: number;
    shared: number;
    byStatus: Record<string, number>;
    byKind: Record<string, number>;
    byScope: Record<string, number>;
    dir?: string;
}
interface MemoryReads {
    get(id: string): MemoryRecord;
    show(id: string): Promise<CheckedRecord & {
        history: MemoryEvent[];
    }>;
    list(options?: Filter & {
        limit?: number;
    }): Bounded<MemoryRecord>;
    recall(query: string, options?: RecallOptions): Promise<Recall>;
    context(options?: ContextOptions): Promise<MemoryBlock>;
    relevant(prompt: string, options?: RelevantOptions): Promise<MemoryBlock>;
    forFile(file: string): MemoryRecord[];
    inbox(options?: {
        limit?: number;
    }): Promise<Bounded<InboxItem>>;
    preview(steps: readonly Step[]): Outcome[];
    planImport(options?: ImportOptions): Promise<ImportPlan>;
    arrivals(): SharedFiles;
    rawMemories(): RawMemory[];
    stats(): Promise<MemoryStats>;
    problems(): LogProblem[];
}
interface MemoryProposals {
    propose(proposal: Proposal, source?: Source): Outcome;
    apply(steps: readonly Step[]): Outcome[];
    learn(message: string, source?: Pick<Source, "conversation" | "ref" | "at">): Outcome[];
    capture(conversation: ConversationSoFar): RawMemory | undefined;
    tidy(): boolean;
    consolidate(options: ConsolidateOptions): Promise<Consolidation>;
    import(plan: ImportPlan, options?: {
        dryRun?: boolean;
    }): Import;
    note(text: string, options?: {
        task?: string;
    }): MemoryRecord;
    promote(id: string, source?: Source): Outcome;
    reinforce(id: string, evidence: Evidence[], source?: Source): Outcome;
    contest(id: string, reason: string, source?: Source): MemoryRecord;
    askToForget(id: string, reason: string, source?: Source): Outcome;
    decay(): MemoryRecord[];
    prune(): Prune;
    refresh(): Refresh;
}
interface MemoryVerdicts {
    add(proposal: Proposal): Outcome;
    approve(ids: readonly string[], options?: ApproveOptions): Promise<MemoryRecord[]>;
    reject(ids: readonly string[], reason?: string): MemoryRecord[];
    defer(ids: readonly string[], days?: number): MemoryRecord[];
    revise(id: string, changes: Partial<Content>): Promise<MemoryRecord>;
    merge(id: string, into?: string): MemoryRecord;
    retire(id: string, reason?: string): MemoryRecord;
    forget(id: string): MemoryRecord;
    purge(id: string): Purge;
    share(ids?: readonly string[]): Published[];
    accept(files: readonly SharedFile[]): Accepted[];
}
interface Memory extends MemoryReads, MemoryProposals, MemoryVerdicts {
}
interface StatedRule {
    claim: string;
    quote: string;
    kind: Extract<Kind, "instruction" | "preference" | "correction" | "knowledge">;
}
declare function findRules(message: string): StatedRule[];
declare function openMemory(options?: MemoryOptions): Memory;
declare function recordLine(record: MemoryRecord & Partial<Checked>): string;
interface RenderOptions {
    budget?: number;
    more?: string;
}
declare function renderConsolidation(result: Consolidation, options?: RenderOptions): string;
declare function renderImport(result: Import, options?: RenderOptions): string;
declare function renderList({ items, omitted }: Bounded<MemoryRecord>, options?: RenderOptions): string;
declare function renderRecall({ items, omitted, nearMisses }: Recall, options?: RenderOptions): string;
declare function renderRecord(record: MemoryRecord & Partial<Checked> & {
    history?: readonly MemoryEvent[];
}, { budget, more }?: RenderOptions): string;
declare function choicesFor({ needs, request }: InboxItem): {
    approve: string;
    reject: string;
};
declare function renderInboxItem(item: InboxItem): string;
declare function renderInbox({ items, omitted }: Bounded<InboxItem>, options?: RenderOptions): string;
declare function renderOutcome({ outcome, record, reasons, conflicts, similar }: Outcome): string;
declare function renderOutcomes(outcomes: readonly Outcome[], options?: RenderOptions): string;
declare function renderStats(stats: MemoryStats): string;
declare function renderPurge({ purged, sharedFiles, remaining }: Purge): string;
declare function exportJsonl(records: readonly MemoryRecord[]): string;
declare function exportMarkdown(records: readonly MemoryRecord[]): string;
export { type Accepted, type ApproveOptions, type Channel, type CheckedRecord, type ConsolidateOptions, type Consolidation, type Content, type ContextOptions, type ConversationSoFar, type Evidence, type Filter, type Import, type ImportOptions, type ImportPlan, type ImportSource, type InboxItem, KINDS, type Kind, type Memory, type MemoryBlock, type MemoryEvent, type MemoryOptions, type MemoryProposals, type MemoryReads, type MemoryRecord, type MemoryStats, type MemoryVerdicts, type NearMiss, type Outcome, type PastConversation, type PastTurn, type Proposal, type Provenance, type Prune, type Purge, type RawMemory, type Recall, type RecallOptions, type Recalled, type Refresh, type RelevantOptions, type RenderOptions, type ReviewMode, STATUSES, type Scope, type ScoreParts, type Source, type StatedRule, type Status, type Step, choicesFor, exportJsonl, exportMarkdown, findRules, isLive, openMemory, recordLine, renderConsolidation, renderImport, renderInbox, renderInboxItem, renderList, renderOutcome, renderOutcomes, renderPurge, renderRecall, renderRecord, renderStats };
