interface Fields {
    get(...keys: string[]): unknown;
    text(...keys: string[]): string | undefined;
    number(...keys: string[]): number | undefined;
    time(...keys: string[]): string | undefined;
    list(...keys: string[]): unknown[];
    texts(...keys: string[]): string[];
    unused(): string[];
}
interface Entry {
    fields: Fields;
    line: number;
}
declare function fieldsOf(value: unknown): Fields;
declare function parseEntries(given: string): {
    entries: Entry[];
    badLines: number[];
};
interface DocumentReader {
    kindOf(path: string): "file" | "folder" | undefined;
    text(file: string): string | undefined;
    list(folder: string, names: RegExp): string[];
    name(path: string): string;
    report(path: string, problem: string, line?: number): void;
    readonly problems: ReadonlySet<string>;
}
declare function openDocumentReader({ root, confined }: {
    root: string;
    confined: boolean;
}): DocumentReader;
interface Block {
    type: "heading" | "paragraph" | "item" | "other";
    text: string;
    line: number;
    under: Array<{
        level: number;
        text: string;
    }>;
}
interface Markdown {
    frontMatter: Fields;
    blocks: Block[];
}
declare function parseMarkdown(given: string): Markdown;
export { type Block, type DocumentReader, type Entry, type Fields, type Markdown, fieldsOf, openDocumentReader, parseEntries, parseMarkdown };
