import { type Bounded, fitText, plural, stripControls } from "@x/core/internal";
import { renderHint } from "../hints.ts";
import type { Outline } from "../read/outline.ts";
import type { Excerpt } from "../read/show.ts";
import { brief, fit, type RenderOptions, range } from "./fit.ts";

const syntaxNote = (line: number): string => `syntax error near line ${line}; items around it may be missing or cut`;

/** An outline as text: one line for each item, indented under the one that encloses it. */
export function renderOutline(outline: Outline, options: RenderOptions = {}): string {
  const byFile = new Map(outline.files.map(({ file }) => [file, [] as string[]]));
  let open: { file: string; path: string }[] = [];
  for (const item of outline.items) {
    open = open.filter(({ file, path }) => file === item.file && item.path.startsWith(`${path}::`));
    const owner = item.path.slice(open.length > 0 ? (open.at(-1)?.path.length ?? 0) + 2 : 0, -item.name.length);
    const label = brief(item.signature);
    const prefix = owner && !label.includes(owner.slice(0, -2)) ? `${owner.slice(0, -2)}: ` : "";
    const row = `${" ".repeat(open.length + 1)}${range(item)} ${prefix}${label}`;
    const rows = byFile.get(item.file) ?? [];
    // One statement can declare several items.
    if (rows.at(-1) !== row) rows.push(row);
    if (item.depth >= open.length) open.push(item);
    // A Go method follows its type without lying inside it.
    open = open.slice(0, item.depth + 1);
  }
  const body = [...new Map(outline.files.map((each) => [each.file, each])).values()].flatMap(
    ({ file, language, lines = 0, errorLine, problem }) => {
      if (problem) return [`[${problem}]`];
      const items = byFile.get(file) ?? [];
      const empty = items.length === 0 && outline.omitted === 0 ? ": no items" : "";
      return [
        `${file} (${language}, ${plural(lines, "line")})${empty}`,
        ...(errorLine ? [` [${syntaxNote(errorLine)}]`] : []),
        ...items,
      ];
    },
  );
  return fit(
    body,
    [
      outline.omitted &&
        `${plural(outline.omitted, "more item")}, the deepest; ${renderHint({ kind: "nav.more-items" }, options)}`,
      outline.omittedFiles &&
        `${plural(outline.omittedFiles, "more file")}; ${renderHint({ kind: "nav.more-files" }, options)}`,
    ],
    options,
  );
}

/** Control characters are never printed, and whoever edits the text must know that they are there. */
function controlNote({ text, startLine }: Excerpt): string[] {
  if (stripControls(text) === text) return [];
  const lines = text.split("\n");
  const first = lines.findIndex((line) => stripControls(line) !== line);
  const hidden = [...(lines[first] ?? "")].find((each) => stripControls(each) !== each) ?? "";
  const code = (hidden.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return [`[control characters are not shown; the first is U+${code}, in line ${startLine + first}]`];
}

/** An excerpt under a line that says where it is from. The source is as written, so that it can be edited. */
export function excerptLines(excerpt: Excerpt, options: RenderOptions & { numbers?: boolean | undefined }): string[] {
  const { numbers = false } = options;
  const { file, path, startLine, endLine, omittedLines, errorLine } = excerpt;
  const lines = excerpt.text.split("\n").map((line, index) => (numbers ? `${startLine + index}\t${line}` : line));
  const target = `${file}:${endLine - omittedLines + 1}-${endLine}`;
  return [
    `${file}:${range(excerpt)}${path ? ` ${path}` : ""}`,
    ...lines,
    ...(omittedLines > 0
      ? [`[${plural(omittedLines, "more line")}: ${renderHint({ kind: "nav.more-lines", target }, options)}]`]
      : []),
    ...(errorLine ? [`[${syntaxNote(errorLine)}]`] : []),
    ...controlNote(excerpt),
  ];
}

/** Excerpts as text. They are already fitted to the budget that `show` was given. */
export function renderShow(
  { items, omitted }: Bounded<Excerpt>,
  options: RenderOptions & { numbers?: boolean | undefined } = {},
): string {
  const parts = items.map((excerpt) => excerptLines(excerpt, options).join("\n"));
  if (omitted > 0)
    parts.push(
      `[${plural(omitted, "more definition")} of this name; ${renderHint({ kind: "nav.more-overloads" }, options)}]`,
    );
  return fitText(
    parts.join("\n\n"),
    options.budget ?? Number.POSITIVE_INFINITY,
    renderHint({ kind: "nav.more-lines" }, options),
  );
}
