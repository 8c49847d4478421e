type Env = Readonly<Record<string, string | undefined>>;
declare function knownAgent(env: Env): string | undefined;
declare function isTurnedOff(env: Env): boolean;
interface Anchor {
    kind: "item" | "file" | "command";
    target: string;
    fingerprint: string;
}
type Freshness = "fresh" | "changed" | "gone" | "unanchored";
interface AnchorCheck {
    freshness: Exclude<Freshness, "unanchored">;
    movedTo?: string;
    note?: string;
}
type ResolveAnchor = (anchor: Anchor, round?: object) => AnchorCheck | Promise<AnchorCheck>;
interface Checked {
    freshness: Freshness;
    warning?: string;
}
declare function isAnchor(value: unknown): value is Anchor;
declare function checkAnchors(anchors: readonly Anchor[], resolve: ResolveAnchor | undefined, round?: object): Promise<Checked>;
interface Backup {
    at: string;
    files: Array<{
        path: string;
        content: Buffer;
    }>;
}
interface RestoredFile {
    path: string;
    action: "created" | "merged" | "unchanged" | "kept";
    entries?: number;
}
declare function collectBackup(stateDir: string, now?: Date): Backup;
declare function writeBackup(file: string, { at, files }: Backup): void;
declare function readBackup(file: string): Backup;
declare function restoreBackup(stateDir: string, backup: Backup, options?: {
    dryRun?: boolean;
}): RestoredFile[];
interface Config {
    run?: {
        budget?: number;
        passthrough?: string[];
        quotaBytes?: number;
        retentionDays?: number;
        maxCaptureBytes?: number;
    };
    nav?: {
        servers?: Record<string, {
            command: string[];
            initializationOptions?: unknown;
        }>;
    };
    memory?: {
        review?: "strict" | "tiered" | "auto";
        contextBudget?: number;
        noteDays?: number;
        workbook?: boolean;
    };
    capture?: {
        enabled?: boolean;
        retentionDays?: number;
        maxRawMemories?: number;
        captureContext?: boolean;
    };
    handoff?: {
        bands?: number[];
        maxChildren?: number;
        childTimeoutSeconds?: number;
        trimOldOutput?: boolean;
    };
    policy?: {
        readOnly?: boolean;
    };
    mcp?: {
        allowRun?: boolean;
    };
}
type Clock = () => Date;
declare const DAY_MS = 86400000;
declare function parseMoment(text: string, now: Date): Date;
declare function formatAge(then: Date | string, now: Date): string;
interface RepositoryContent {
    name: string;
    content: string;
}
interface Trust {
    isTrusted(item: RepositoryContent): boolean;
    grant(items: readonly RepositoryContent[]): void;
    revoke(names: readonly string[]): void;
}
declare function openTrust(options?: {
    dir?: string;
    clock?: Clock;
}): Trust;
interface GitLayout {
    root: string;
    dir: string;
    commonDir: string;
}
declare function readGit(cwd: string, args: readonly string[]): string | undefined;
declare function currentBranch(git: GitLayout | undefined): string | undefined;
declare function defaultBranch(git: GitLayout | undefined): string | undefined;
interface Workspace {
    readonly cwd: string;
    readonly root: string;
    readonly home: string;
    readonly git: GitLayout | undefined;
    readonly id: string;
    readonly identified: boolean;
    readonly stateDir: string;
}
interface WorkspaceOptions {
    cwd?: string;
    home?: string;
    env?: Env;
}
declare function openWorkspace(options?: WorkspaceOptions): Workspace;
interface LoadedConfig {
    config: Config;
    problems: string[];
    untrusted?: RepositoryContent & {
        keys: string[];
    };
}
declare function loadConfig(workspace: Workspace): Promise<LoadedConfig>;
type ErrorCode = "usage" | "invalid" | "not-found" | "ambiguous" | "refused" | "limit" | "corrupt" | "newer-format" | "storage" | "timeout" | "unavailable";
declare class WaymarkError extends Error {
    readonly name = "WaymarkError";
    readonly code: ErrorCode;
    readonly hint: string | undefined;
    constructor(code: ErrorCode, message: string, options?: {
        hint?: string;
        cause?: unknown;
    });
}
declare function errorCode(error: unknown): string | undefined;
declare function describeError(error: unknown): string;
declare function isInside(root: string, path: string): boolean;
declare function pathFromRoot(root: string, path: string): string | undefined;
declare function confine(root: string, path: string): string;
declare function readBytesIfPresent(file: string): Buffer | undefined;
declare function readIfPresent(file: string): string | undefined;
interface StateStorage<T> {
    read(): T | undefined;
    write(state: T): void;
}
declare function fileState<T>(dir: string, key: string): StateStorage<T>;
declare function makePrivateDir(dir: string): void;
declare function writeAtomically(file: string, content: string | Uint8Array, mode?: number): void;
declare function hashOf(content: string | Uint8Array, length?: number): string;
declare function newId(prefix?: string, length?: number): string;
declare function resolveId(given: string, ids: Iterable<string>, noun: string, hint?: string): string;
interface LogStorage {
    readonly name: string;
    append(text: string): void;
    read(): Buffer;
    stamp(): string;
    blank(ranges: ReadonlyArray<readonly [
        number,
        number
    ]>): void;
}
declare function fileLogStorage(file: string): LogStorage;
declare function memoryLogStorage(name?: string): LogStorage;
interface LogEvent {
    v: number;
    id: string;
    at: string;
    parents: string[];
    type: string;
}
type EventDraft<E extends LogEvent> = E extends unknown ? Omit<E, "v" | "id" | "at" | "parents"> & Partial<Pick<LogEvent, "id" | "at" | "parents">> : never;
interface LogProblem {
    file: string;
    line: number;
    reason: string;
}
interface LogContent<E> {
    events: readonly E[];
    problems: readonly LogProblem[];
    generation: number;
}
interface EventLog<E extends LogEvent> {
    append(...drafts: EventDraft<E>[]): E[];
    read(): LogContent<E>;
    erase(matches: (event: E | undefined, line: string) => boolean): number;
}
interface EventLogOptions {
    storage: LogStorage;
    format: string;
    version: number;
    check?: (event: LogEvent & Record<string, unknown>) => string | undefined;
    clock?: Clock;
}
declare function openEventLog<E extends LogEvent>(options: EventLogOptions): EventLog<E>;
declare function describeProblems(problems: readonly LogProblem[]): string;
declare function stateLogStorage(workspace: Workspace, path: string): LogStorage;
declare function mergeRanked(query: string, lists: ReadonlyArray<{
    weight: number;
    items: readonly string[];
}>): string[];
declare function splitWords(text: string): string[];
declare function toTerm(word: string): string | null;
declare function createTermSplitter(): (text: string) => string[];
declare function searchTerms(text: string): string[];
type SecretLevel = "all" | "keys";
interface Secret {
    kind: string;
    start: number;
    end: number;
}
declare function findSecrets(text: string, level?: SecretLevel): Secret[];
declare function maskSecrets(text: string, level?: SecretLevel): string;
declare function refuseSecrets(text: string, what: string): void;
interface SharedDocument {
    id: string;
    replaces: string[];
    fields: Record<string, unknown>;
    text: string;
}
interface SharedFile extends SharedDocument, RepositoryContent {
    revision: string;
}
interface SharedFiles {
    files: SharedFile[];
    problems: string[];
}
interface Published {
    id: string;
    file: string;
    written: boolean;
}
interface SharedFolder {
    read(): SharedFiles;
    arrivals(wanted: (file: SharedFile) => boolean, check: (file: SharedFile) => unknown): SharedFiles;
    write(document: SharedDocument): SharedFile;
    remove(id: string): string[];
}
declare function latestRevisions(files: readonly SharedFile[]): SharedFile[];
declare function openSharedFolder(root: string, section: string): SharedFolder;
interface Bounded<T> {
    items: T[];
    omitted: number;
}
declare function bound<T>(items: readonly T[], limit: number): Bounded<T>;
declare function byteLength(text: string): number;
declare function clip(text: string, maxBytes: number): string;
declare function fitLines(lines: readonly string[], maxBytes: number): Bounded<string>;
declare function fitText(text: string, maxBytes: number, more?: string): string;
declare function estimateTokens(text: string): number;
declare function formatBytes(bytes: number): string;
declare function plural(count: number, noun: string, many?: string): string;
declare function decodeText(bytes: Uint8Array): string;
declare function looksBinary(bytes: Uint8Array): boolean;
declare function escapeText(text: string): string;
declare function escapeAttribute(text: string): string;
declare function stripControls(text: string): string;
declare function oneLine(text: string): string;
declare function shellQuote(word: string): string;
declare function escapeRegExp(text: string): string;
declare function htmlPage({ title, style, body }: {
    title: string;
    style: string;
    body: string;
}): string;
declare function compilePattern(source: string, flags?: string): RegExp;
declare function withPatternDeadline<T>(work: () => T, ms?: number): T;
declare function resolveHome(env?: Env): string;
export { type Anchor, type AnchorCheck, type Backup, type Bounded, type Checked, type Clock, type Config, DAY_MS, type Env, type ErrorCode, type EventDraft, type EventLog, type EventLogOptions, type Freshness, type GitLayout, type LoadedConfig, type LogContent, type LogEvent, type LogProblem, type LogStorage, type Published, type RepositoryContent, type ResolveAnchor, type RestoredFile, type Secret, type SecretLevel, type SharedDocument, type SharedFile, type SharedFiles, type SharedFolder, type StateStorage, type Trust, WaymarkError, type Workspace, type WorkspaceOptions, bound, byteLength, checkAnchors, clip, collectBackup, compilePattern, confine, createTermSplitter, currentBranch, decodeText, defaultBranch, describeError, describeProblems, errorCode, escapeAttribute, escapeRegExp, escapeText, estimateTokens, fileLogStorage, fileState, findSecrets, fitLines, fitText, formatAge, formatBytes, hashOf, htmlPage, isAnchor, isInside, isTurnedOff, knownAgent, latestRevisions, loadConfig, looksBinary, makePrivateDir, maskSecrets, memoryLogStorage, mergeRanked, newId, oneLine, openEventLog, openSharedFolder, openTrust, openWorkspace, parseMoment, pathFromRoot, plural, readBackup, readBytesIfPresent, readGit, readIfPresent, refuseSecrets, resolveHome, resolveId, restoreBackup, searchTerms, shellQuote, splitWords, stateLogStorage, stripControls, toTerm, withPatternDeadline, writeAtomically, writeBackup };
