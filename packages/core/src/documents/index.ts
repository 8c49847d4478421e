// An entry of its own, so that only those who read other programs' files load the parsers.
export { type Entry, type Fields, fieldsOf, parseEntries } from "./entries.ts";
export { type DocumentReader, openDocumentReader } from "./files.ts";
export { type Block, type Markdown, parseMarkdown } from "./markdown.ts";
