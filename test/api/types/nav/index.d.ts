import { Bounded, Config, Env, Anchor, AnchorCheck } from "../core/index.js";
interface Item {
    file: string;
    path: string;
    name: string;
    kind: string;
    signature: string;
    startLine: number;
    endLine: number;
    docLine: number;
    line: number;
    depth: number;
}
interface CustomLanguage {
    name: string;
    extensions: string[];
    grammar: string;
    query: string;
}
type ParseMode = "child" | "in-process";
interface SearchOptions {
    within?: readonly string[] | undefined;
    globs?: readonly string[] | undefined;
    regex?: boolean | undefined;
    ignoreCase?: boolean | undefined;
    word?: boolean | undefined;
    limit?: number | undefined;
}
interface Hit {
    file: string;
    line: number;
    text: string;
    enclosing?: Pick<Item, "path" | "kind" | "startLine" | "endLine">;
    declaration: boolean;
}
interface SearchResult extends Bounded<Hit> {
    files: number;
    omittedIn: Bounded<{
        file: string;
        count: number;
    }>;
    problems: string[];
}
interface ShowOptions {
    budget?: number | undefined;
}
interface Excerpt {
    file: string;
    path?: string;
    kind?: string;
    startLine: number;
    endLine: number;
    text: string;
    omittedLines: number;
    errorLine?: number;
}
interface SymbolOptions {
    within?: readonly string[] | undefined;
    kind?: string | undefined;
    exact?: boolean | undefined;
    limit?: number | undefined;
}
interface SymbolHit extends Item {
    exact: boolean;
}
interface Symbols extends Bounded<SymbolHit> {
    source?: Excerpt;
    unreadFiles: number;
}
interface GraphOptions {
    depth?: number | undefined;
    limit?: number | undefined;
}
interface ImportEdge {
    file: string;
    line: number;
    specifier: string;
    status: "resolved" | "external" | "unresolved";
    target?: string;
    depth: number;
}
interface ImportGraph extends Bounded<ImportEdge> {
    file: string;
    direction: "imports" | "dependents";
    unresolved: Bounded<ImportEdge>;
    unreadFiles: number;
}
interface MapOptions {
    within?: readonly string[] | undefined;
    focus?: readonly string[] | undefined;
    budget?: number | undefined;
}
interface MappedSymbol {
    path: string;
    kind: string;
    line: number;
    signature: string;
}
interface RepositoryMap extends Bounded<{
    file: string;
    symbols: MappedSymbol[];
}> {
    folders: {
        folder: string;
        files: number;
    }[];
    skippedFiles: number;
    pendingFiles: number;
    unmatchedFocus: string[];
}
interface OutlineOptions {
    depth?: number | undefined;
    match?: string | undefined;
    limit?: number | undefined;
}
interface OutlinedFile {
    file: string;
    language?: string;
    lines?: number;
    errorLine?: number;
    problem?: string;
}
interface Outline extends Bounded<Item> {
    files: OutlinedFile[];
    omittedFiles: number;
}
type ServerSettings = NonNullable<NonNullable<Config["nav"]>["servers"]>;
interface ServerStatus {
    language: string;
    source: "configured" | "path" | "missing";
    command?: string[];
    tried: string[];
}
declare function findServers({ servers, env, }?: {
    servers?: ServerSettings | undefined;
    env?: Env | undefined;
}): ServerStatus[];
declare const RELATIONS: readonly [
    "definition",
    "references",
    "implementation",
    "type-definition",
    "hover",
    "callers",
    "callees",
    "supertypes",
    "subtypes"
];
type Relation = (typeof RELATIONS)[number];
interface LookupOptions {
    limit?: number | undefined;
    approximate?: boolean | undefined;
}
interface Place extends Omit<Hit, "declaration"> {
    column: number;
}
interface Lookup extends Bounded<Place> {
    relation: Relation;
    name: string;
    precision: "exact" | "incomplete" | "approximate";
    note?: string;
    server?: string;
    text?: string;
}
interface NavigatorOptions {
    root?: string | undefined;
    cwd?: string | undefined;
    confine?: boolean | undefined;
    cacheDir?: string | false | undefined;
    parse?: ParseMode | undefined;
    servers?: ServerSettings | undefined;
    serverTimeoutMs?: number | undefined;
    languages?: readonly CustomLanguage[] | undefined;
    env?: Env | undefined;
}
interface Navigator {
    readonly root: string;
    map(options?: MapOptions): Promise<RepositoryMap>;
    outline(targets: string | readonly string[], options?: OutlineOptions): Promise<Outline>;
    show(target: string, options?: ShowOptions): Promise<Bounded<Excerpt>>;
    symbols(name: string, options?: SymbolOptions): Promise<Symbols>;
    search(patterns: string | readonly string[], options?: SearchOptions): Promise<SearchResult>;
    imports(file: string, options?: GraphOptions): Promise<ImportGraph>;
    dependents(file: string, options?: GraphOptions): Promise<ImportGraph>;
    lookup(relation: Relation, target: string, options?: LookupOptions): Promise<Lookup>;
    fingerprint(target: string): Promise<string>;
    anchor(target: string): Promise<Anchor>;
    checkAnchor(anchor: Anchor): Promise<AnchorCheck>;
    suggestAnchors(text: string, options?: {
        limit?: number | undefined;
    }): Promise<Anchor[]>;
    close(): Promise<void>;
}
declare function createNavigator(options?: NavigatorOptions): Navigator;
interface RenderOptions {
    budget?: number | undefined;
}
declare function renderSymbols({ items, omitted, source, unreadFiles }: Symbols, { budget }?: RenderOptions): string;
declare function renderSearch({ items, omitted, files, omittedIn, problems }: SearchResult, { budget }?: RenderOptions): string;
declare function renderImports(graph: ImportGraph, { budget }?: RenderOptions): string;
declare function renderLookup({ relation, name, items, omitted, text, precision, server, note }: Lookup, { budget }?: RenderOptions): string;
declare function renderMap(map: RepositoryMap, { budget }?: RenderOptions): string;
declare function renderOutline(outline: Outline, { budget }?: RenderOptions): string;
declare function renderShow({ items, omitted }: Bounded<Excerpt>, options?: RenderOptions & {
    numbers?: boolean | undefined;
}): string;
export { type CustomLanguage, type Excerpt, type GraphOptions, type Hit, type ImportEdge, type ImportGraph, type Item, type Lookup, type LookupOptions, type MapOptions, type MappedSymbol, type Navigator, type NavigatorOptions, type Outline, type OutlineOptions, type OutlinedFile, type Place, RELATIONS, type Relation, type RenderOptions, type RepositoryMap, type SearchOptions, type SearchResult, type ServerSettings, type ServerStatus, type ShowOptions, type SymbolHit, type SymbolOptions, type Symbols, createNavigator, findServers, renderImports, renderLookup, renderMap, renderOutline, renderSearch, renderShow, renderSymbols };
