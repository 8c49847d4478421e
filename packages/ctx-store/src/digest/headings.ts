// Which line gives each line its meaning, in output of any tool.

/** A file's name by itself, or a banner that names one. Lines below it need no indent to belong to it. */
const FILE_TITLE = /^(?:==> .+ <==|diff --git .+|[\w@./\\:-]*[\w-]\.[A-Za-z]{1,6}:?)$/;
/** A line of quoted source, of a diff or of a stack. Its indent says nothing about what follows it. */
const NEVER_HEADING = /^\s*(?:>?\s*\d*\s*[|│]|[-+] |at |[\W\d]*$)/;
const REACH = 300;

function indentOf(text: string): number {
  const lead = /^[ \t]*/.exec(text)?.[0] ?? "";
  // One space aligns text more often than it nests it.
  return lead === " " ? 0 : lead.replaceAll("\t", "    ").length;
}

/**
 * For each line, the index of its heading, or -1: the nearest line above with a smaller indent, or else the file's name
 * that it stands under. `startsAfresh` marks lines before which some are missing.
 */
export function findHeadings(texts: readonly string[], startsAfresh: (index: number) => boolean): number[] {
  const open: Array<{ index: number; indent: number }> = [];
  let title = -1;
  return texts.map((text, index) => {
    if (startsAfresh(index)) {
      open.length = 0;
      title = -1;
    }
    const indent = indentOf(text);
    const isTitle = text.length < 300 && FILE_TITLE.test(text);
    const canHead = !NEVER_HEADING.test(text);
    while (canHead && (open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const above = open.findLast((each) => each.indent < indent)?.index;
    if (canHead) open.push({ index, indent });
    // Once a file's lines prove to be indented, the next line without an indent is no longer one of them.
    if (isTitle || (indent > 0 && title === index - 1)) title = isTitle ? index : -1;
    if (above !== undefined) return above;
    return !isTitle && index - title <= REACH ? title : -1;
  });
}
