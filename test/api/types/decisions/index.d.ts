import { Anchor, Workspace, LogStorage, ResolveAnchor, Clock, Checked, Bounded, Published, SharedFiles, SharedFile, LogProblem } from "../core/index.js";
interface Choice {
    text: string;
    pros: string[];
    cons: string[];
}
interface DecisionContent {
    at: string;
    title?: string;
    context: string;
    choices: Choice[];
    chosen: number;
    rationale?: string;
    maker: "human" | "agent";
    reported: boolean;
    files: string[];
    anchors: Anchor[];
    supersedes: string[];
    source?: {
        ref: string;
        status?: string;
    };
}
interface Decision extends DecisionContent {
    id: string;
    status: "current" | "superseded" | "inactive";
    supersededBy: string[];
    shared: boolean;
}
interface DecisionInput {
    context: string;
    choices: ReadonlyArray<string | (Partial<Choice> & {
        text: string;
    })>;
    chosen: number;
    rationale?: string;
    maker: "human" | "agent";
    files?: readonly string[];
    anchors?: readonly Anchor[];
    supersedes?: readonly string[];
}
interface ImportedDecision extends DecisionInput {
    importKey: string;
    at?: string;
    title?: string;
    source?: DecisionContent["source"];
}
interface DecisionsOptions {
    workspace?: Workspace;
    dir?: string;
    storage?: LogStorage;
    resolveAnchor?: ResolveAnchor;
    clock?: Clock;
}
declare const TEXTS: {
    context: ({ title, context }: Decision) => string[];
    choice: ({ choices }: Decision) => string[];
    decision: (decision: Decision) => string[];
    rationale: ({ rationale, choices }: Decision) => string[];
    file: ({ files, anchors }: Decision) => string[];
    maker: (decision: Decision) => string[];
};
type Field = keyof typeof TEXTS;
interface Query {
    words?: string;
    regex?: string;
    field?: Field;
    since?: Date | string;
    until?: Date | string;
    maker?: Decision["maker"];
    file?: string;
    current?: boolean;
}
interface ImportPlan {
    decisions: ImportedDecision[];
    problems: string[];
    unrecognised: string[];
}
interface Precedents {
    repeats: Decision[];
    reverses: Decision[];
}
type Recorded = Decision & Precedents;
interface Imported {
    importKey: string;
    outcome: "added" | "duplicate" | "refused";
    id?: string;
    reason?: string;
}
interface Accepted {
    id: string;
    file: string;
    outcome: "added" | "updated" | "retired";
    conflicts: Decision[];
}
type CheckedDecision = Decision & Checked;
interface Decisions {
    add(input: DecisionInput, options?: {
        confirmed?: boolean;
    }): Recorded;
    import(inputs: readonly ImportedDecision[], options?: {
        dryRun?: boolean;
    }): Imported[];
    planImport(options?: {
        paths?: readonly string[];
    }): Promise<ImportPlan>;
    get(id: string): Decision;
    show(id: string): Promise<CheckedDecision>;
    list(query?: Query & {
        limit?: number;
    }): Bounded<Decision>;
    search(query: Query & {
        limit?: number;
    }): Promise<Bounded<CheckedDecision & {
        score: number;
    }>>;
    forFile(file: string): Decision[];
    forget(id: string): {
        id: string;
        sharedFiles: string[];
    };
    prune(): number;
    share(ids: readonly string[]): Published[];
    arrivals(): SharedFiles;
    accept(files: readonly SharedFile[]): Accepted[];
    problems(): readonly LogProblem[];
}
declare function openDecisions(options?: DecisionsOptions): Decisions;
declare function exportHtml(decisions: readonly Decision[], { title }?: {
    title?: string;
}): string;
interface MadrFile {
    name: string;
    content: string;
}
declare function exportMadr(decisions: readonly Decision[]): MadrFile[];
interface RenderOptions {
    budget?: number;
    more?: string;
}
type Shown = Decision & Partial<Checked>;
declare function decisionLine(decision: Shown): string;
declare function renderDecisions({ items, omitted }: Bounded<Shown>, options?: RenderOptions): string;
declare function renderDecision(decision: Shown, options?: RenderOptions): string;
declare function renderRecorded(recorded: Recorded): string;
declare function describeConflict(decision: Decision, other: Decision): string;
export { type Accepted, type CheckedDecision, type Choice, type Decision, type DecisionContent, type DecisionInput, type Decisions, type DecisionsOptions, type Field, type ImportPlan, type Imported, type ImportedDecision, type MadrFile, type Precedents, type Query, type Recorded, type RenderOptions, decisionLine, describeConflict, exportHtml, exportMadr, openDecisions, renderDecision, renderDecisions, renderRecorded };
