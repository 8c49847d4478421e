import type { Node } from "web-tree-sitter";
import type { Import } from "../item.ts";
import type { Scanner } from "./scan.ts";

/** What a rule makes of a node. */
export interface Definition {
  kind: string;
  /** Without a name there is no item. */
  name: Node | string | null | undefined;
  /** Names between the enclosing item and this one, such as a Go method's receiver. */
  owner?: string[];
  /** Its name is not part of the paths of the items inside it. */
  isTransparent?: true;
  /** Where the item starts and ends, if not with the node. */
  from?: Node;
  to?: Node;
  /** Where the signature ends, if not at the node's `body` field. */
  body?: Node | null | undefined;
}

/** A kind, for a node with a `name` field, or a function that is also given the enclosing item's kind and the text. */
export type Rule =
  string | ((node: Node, inside: string | undefined, source: string) => Definition | Definition[] | undefined);

/** A syntax node copied out of the parser. */
export interface Syntax {
  type: string;
  start: number;
  end: number;
  children: Syntax[];
  parent: Syntax | undefined;
}

/** What formatters are free to change in a language, beyond white space, comments and trailing commas. */
export interface Layout {
  /** The tokens alone fix the meaning, so the tree's shape is left out. */
  flat?: true;
  /** Node types whose own parentheses say nothing that the tree's shape does not. */
  parentheses?: string[];
  /** Semicolons only end statements. */
  optionalSemicolons?: true;
  /** The one spelling of a node: `""` to ignore it, `undefined` to leave it to the general rules. */
  spell?(node: Syntax, source: string): string | undefined;
}

/** Everything that is known about one language. */
export interface Language {
  name: string;
  /** Endings with their dot, and whole file names. */
  extensions: string[];
  /** Programs that a `#!` line may name. */
  interpreters?: RegExp | undefined;
  /** Languages of one family import each other and share a server. The name, by default. */
  family?: string;
  /** The grammar's name among the assets. The language's name, by default. */
  grammar?: string;
  rules: Record<string, Rule>;
  /** For node types that are common and rarely matter, how the text of those that do begins. */
  openings?: Record<string, RegExp>;
  /** Whether a sibling before an item belongs to it, as a decorator does. */
  attaches?(node: Node): boolean;
  imports?: Record<string, (node: Node) => Omit<Import, "line">[]>;
  /** Matches every line that may define a name matching `name`, so that other files need not be parsed. */
  declares?: ((name: string) => string) | undefined;
  /** Reads the language in place of a grammar. */
  scanner?: Scanner;
  /** For a file that holds code among other text: that code, with every line where it was. */
  embedded?(source: string): string;
  /** The node types that declare a package or namespace. */
  namespace?: string[];
  /** Blanks what the grammar cannot read. Every character must keep its position. */
  prepare?(source: string): string;
  /** Like `prepare`, but a guess: it is tried after a syntax error, and kept if it leaves fewer. */
  repair?(source: string): string;
  layout?: Layout;
}

/** A language that an integrator adds. It is plain data, since it may be sent to a child process. */
export interface CustomLanguage {
  name: string;
  /** Endings with their dot, and whole file names. They win over the built-in languages. */
  extensions: string[];
  /** The path of a tree-sitter grammar compiled to WebAssembly. */
  grammar: string;
  /** A tree-sitter query that captures each item as `@definition.KIND` and its name as `@name`. */
  query: string;
}
