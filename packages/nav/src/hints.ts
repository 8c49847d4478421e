import type { Advice, HintOptions } from "@x/core";

/** A next step that navigation suggests. */
export type NavHint =
  /** `find` left weaker matches out. */
  | { kind: "nav.more-found" }
  /** `symbols` left some out. */
  | { kind: "nav.more-definitions" }
  /** `search` left some out. */
  | { kind: "nav.more-matches" }
  /** `imports` or `dependents` left some out. */
  | { kind: "nav.more-imports" }
  /** `lookup` left some out. */
  | { kind: "nav.more-places" }
  /** `map` left files out. */
  | { kind: "nav.more-of-map" }
  /** `outline` left the deepest items out. */
  | { kind: "nav.more-items" }
  /** `outline` left files out. */
  | { kind: "nav.more-files" }
  /** `show` left definitions of the same name out. */
  | { kind: "nav.more-overloads" }
  /** `show` was cut. `target` is the rest, if that is known. */
  | { kind: "nav.more-lines"; target?: string }
  /** The text was cut to the budget. */
  | { kind: "nav.over-budget" }
  /** No definition has the name. */
  | { kind: "nav.no-definition" }
  /** There is no such file. */
  | { kind: "nav.find-file" }
  /** The file cannot be parsed. `lines` is a target that can still be shown. */
  | { kind: "nav.use-search"; lines?: string }
  /** The question needs a language server. */
  | { kind: "nav.no-server"; language: string };

function forCommandLine(hint: NavHint): string {
  switch (hint.kind) {
    case "nav.more-found":
      return "add words, give a folder or raise the limit";
    case "nav.more-definitions":
      return "qualify the name, give a folder or raise the limit";
    case "nav.more-matches":
      return "narrow the search or raise the limit";
    case "nav.more-imports":
      return "lower the depth or raise the limit";
    case "nav.more-places":
      return "raise the limit";
    case "nav.more-of-map":
      return "give a folder, a focus or a larger budget";
    case "nav.more-items":
      return "outline FILE::ITEM, give a match or raise the limit";
    case "nav.more-files":
      return "name a smaller folder";
    case "nav.more-overloads":
      return "outline the file to see them";
    case "nav.more-lines":
      return `show ${hint.target ?? "a range of lines"}`;
    case "nav.over-budget":
      return "ask for less, or raise it";
    case "nav.no-definition":
      return "Try `search` for other text.";
    case "nav.find-file":
      return "Find it with `symbols` or `map`.";
    case "nav.use-search":
      return hint.lines ? `Use \`search\`, or show lines as ${hint.lines}.` : "Use `search`.";
    case "nav.no-server":
      return `Use \`references\` or \`search\`, or set nav.servers.${hint.language} in Waymark's config.json.`;
  }
}

/** A hint in the reader's words, which by default are those of the command line. */
export function renderHint(hint: NavHint, { wordHint }: HintOptions<NavHint> = {}): string {
  return wordHint?.(hint) ?? forCommandLine(hint);
}

/** A hint as the options of an error. */
export function advise(next: NavHint): Advice {
  return { hint: forCommandLine(next), next };
}
