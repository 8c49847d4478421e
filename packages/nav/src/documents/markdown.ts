import { clip, oneLine } from "@x/core/internal";
import MarkdownIt from "markdown-it";
import type { Entry, Structure } from "../item.ts";
import { digest } from "../parse/fingerprint.ts";

/** Reads Markdown as sections, each running to the next heading of its level or above. */
export function read(text: string, fingerprints: boolean): Structure {
  const markdown = new MarkdownIt({ html: true });
  // Front matter would otherwise read as a heading underlined with dashes.
  const body = text.replace(/^---\n(?=[\w#"'-])[\s\S]*?\n(?:---|\.\.\.)(?=\n|$)/, (matter) =>
    matter.replace(/[^\n]/g, ""),
  );
  const lines = text.split("\n");
  const tokens = markdown.parse(body, {});
  const entries: Entry[] = [];
  const open: { entry: Entry; level: number }[] = [];

  function closeTo(level: number, lastLine: number): void {
    let end = lastLine;
    while (end > 1 && !lines[end - 1]?.trim()) end--;
    while ((open.at(-1)?.level ?? 0) >= level) Object.assign(open.pop()?.entry ?? {}, { endLine: end });
  }

  tokens.forEach((token, index) => {
    if (token.type !== "heading_open" || token.level > 0 || !token.map) return;
    const level = Number(token.tag.slice(1));
    const line = token.map[0] + 1;
    closeTo(level, line - 1);
    const words = tokens[index + 1]?.children?.filter(({ type }) => type !== "html_inline") ?? [];
    const name =
      oneLine(words.map(({ type, content }) => (type === "softbreak" ? " " : content)).join("")) || "(untitled)";
    const parent = open.at(-1)?.entry;
    const entry: Entry = {
      path: parent ? `${parent.path}::${name}` : name,
      name,
      kind: "section",
      signature: clip(`${"#".repeat(level)} ${name}`, 200),
      startLine: line,
      endLine: line,
      docLine: line,
      line,
      depth: open.length,
    };
    entries.push(entry);
    open.push({ entry, level });
  });
  closeTo(1, lines.length);
  if (!fingerprints) return { entries, imports: [] };

  // As HTML, the choice of bullet, emphasis mark, table padding and wrapping is gone.
  const print = (source: string): string =>
    markdown
      .render(source)
      .replace(/(<pre>[\s\S]*?<\/pre>)|(?:<!--[\s\S]*?-->|\s)+/g, (_, code?: string) => code ?? " ")
      .trim();
  const sections = entries.map(({ startLine, endLine }) =>
    digest(print(lines.slice(startLine - 1, endLine).join("\n"))),
  );
  return { entries, imports: [], fingerprints: { entries: sections, whole: digest(print(text)) } };
}
