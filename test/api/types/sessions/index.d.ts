import { LogProblem, Bounded, Env, Workspace } from "../core/index.js";
interface Turn {
    id: string;
    session: string;
    timestamp: string;
    role: string;
    text: string;
}
type Host = "pi" | "codex";
interface TranscriptTurn extends Turn {
    role: "user" | "assistant" | "tool";
    typed: boolean;
    line: number;
    abandoned?: true;
    inherited?: true;
}
interface TranscriptInfo {
    id: string;
    host: Host;
    file: string;
    cwd: string;
    startedAt: string;
    parent?: string;
    driver: "person" | "agent" | "host";
}
declare function piUntypedMark(text: string): {
    customType: string;
    data: {
        v: 1;
        hash: string;
    };
};
interface RolloutUsage {
    tokens?: number;
    window?: number;
}
interface RolloutCommand {
    command: string;
    cwd: string;
    exitCode?: number;
    output: string;
    truncated: boolean;
}
interface RolloutMessage {
    text: string;
    timestamp?: string;
    typed: boolean;
}
declare function readRolloutUsage(file: string | null | undefined): RolloutUsage;
declare function readRolloutUserMessage(file: string | null | undefined): RolloutMessage | undefined;
declare function readRolloutCommand(file: string | null | undefined, callId: string): RolloutCommand | undefined;
interface Transcript {
    info: TranscriptInfo;
    turns(): Generator<TranscriptTurn>;
    problems(): LogProblem[];
}
declare function openTranscript(file: string): Transcript;
interface Match {
    score: number;
    matched: string[];
    why: string;
    snippet: string;
}
interface IndexProgress {
    done: number;
    total: number;
}
interface RefreshOptions {
    everywhere?: boolean;
    onProgress?(progress: IndexProgress): void;
    signal?: AbortSignal;
}
interface SessionSummary extends TranscriptInfo {
    title: string;
    updatedAt: string;
    counts: {
        user: number;
        assistant: number;
        tool: number;
    };
}
interface SessionHit extends Omit<TranscriptTurn, "text">, Match, Pick<TranscriptInfo, "host" | "file" | "cwd"> {
    title: string;
}
interface SessionFilter extends RefreshOptions {
    host?: Host;
    since?: Date;
    until?: Date;
    exclude?: readonly string[];
    limit?: number;
}
interface SearchOptions extends SessionFilter {
    role?: TranscriptTurn["role"];
    session?: string;
}
interface ShowOptions extends RefreshOptions {
    from?: number;
    around?: number;
    limit?: number;
}
type Answer<T> = Bounded<T> & {
    problems: string[];
};
type SessionPage = Answer<TranscriptTurn> & {
    session: SessionSummary;
    next?: number;
};
interface Sessions {
    list(filter?: SessionFilter): Promise<Answer<SessionSummary>>;
    search(query: string, options?: SearchOptions): Promise<Answer<SessionHit>>;
    show(id: string, options?: ShowOptions): Promise<SessionPage>;
}
interface RenderOptions {
    budget?: number;
    folders?: boolean;
}
declare function renderSessions({ items, omitted }: Bounded<SessionSummary>, options?: RenderOptions): string;
declare function renderHits({ items, omitted }: Bounded<SessionHit>, options?: RenderOptions): string;
declare function renderSessionPage(page: SessionPage, options?: RenderOptions): string;
interface SessionIndex<T extends Turn = Turn> {
    add(turns: Iterable<T>): void;
    search(query: string, options?: {
        limit?: number;
    }): Bounded<T & Match>;
}
declare function createSessionIndex<T extends Turn = Turn>(): SessionIndex<T>;
declare function transcriptDirs(env?: Env): string[];
interface SessionsOptions {
    workspace: Workspace;
    dirs?: readonly string[];
    env?: Env;
    memoryBytes?: number;
}
declare function openSessions(options: SessionsOptions): Sessions;
export { type Answer, type Host, type IndexProgress, type Match, type RenderOptions, type RolloutCommand, type RolloutMessage, type RolloutUsage, type SearchOptions, type SessionFilter, type SessionHit, type SessionIndex, type SessionPage, type SessionSummary, type Sessions, type SessionsOptions, type ShowOptions, type Transcript, type TranscriptInfo, type TranscriptTurn, type Turn, createSessionIndex, openSessions, openTranscript, piUntypedMark, readRolloutCommand, readRolloutUsage, readRolloutUserMessage, renderHits, renderSessionPage, renderSessions, transcriptDirs };
