/** A definition in code, a key in a configuration file or a section of a document. Lines count from 1. */
export interface Item {
  /** From the root, with `/`. */
  file: string;
  /** The names that lead to the item, such as `Cart::total`. */
  path: string;
  name: string;
  kind: string;
  /** The head of the item on one line. */
  signature: string;
  /** The first line, decorators included. */
  startLine: number;
  /** The last line, inclusive. */
  endLine: number;
  /** The first line of the doc comment, or `startLine` if there is none. */
  docLine: number;
  /** The line that holds the name. */
  line: number;
  /** How many items enclose it. */
  depth: number;
}

/** An item as a reader gives it, before it is known which file it is in. */
export type Entry = Omit<Item, "file">;

/** One thing that a file imports. */
export interface Import {
  specifier: string;
  line: number;
  /** The imported names, in languages where a name may itself be a module. */
  names?: string[];
}

/** What a reader finds in a text. */
export interface Structure {
  /** In source order, each before those that it encloses. */
  entries: Entry[];
  imports: Import[];
  /** The packages or namespaces that the text declares. */
  namespaces?: string[];
  /** The line of the first syntax error. */
  errorLine?: number;
  /** By an entry's position, its own text, for keys that share a line with others. */
  inline?: Record<number, [start: number, end: number]>;
  /** Present if they were asked for. */
  fingerprints?: {
    /** One for each entry. */
    entries: string[];
    whole: string;
    /** By an entry's position, the fingerprint of what its YAML aliases stand for. */
    borrowed?: Record<number, string>;
    /** For each entry, the names in its code, with spaces between. */
    words?: string[];
    /** The code that gives names a value outside any function, whether or not they are entries. */
    bindings?: Array<{ names: string[]; print: string; words: string }>;
  };
}

/** Whether the item's lines include `line`. */
export function holdsLine(item: Entry, line: number): boolean {
  return item.docLine <= line && line <= item.endLine;
}

/** Whether the item adds to something that is declared elsewhere, as a Rust `impl` does. */
export function isExtension(item: Pick<Item, "kind">): boolean {
  return item.kind === "impl" || item.kind === "extension";
}
