// Claude Code's lists of skills, agents and deferred tools, as text.

const BRIEF_CHARACTERS = 300;
const AGENT_TOOLS = / \(Tools: [^\n]*\)$/;

/** Whole sentences from the start, and always the first. Which tools an agent has is kept. */
function brief(description: string): string {
  const tools = AGENT_TOOLS.exec(description)?.[0] ?? "";
  const [first = "", ...others] = description
    .replace(AGENT_TOOLS, "")
    .split(/(?<!\be\.g\.|\bi\.e\.)(?<=\.)\s+(?=[A-Z])/);
  let kept = first;
  for (const sentence of others) {
    if (kept.length + sentence.length > BRIEF_CHARACTERS) break;
    kept += ` ${sentence}`;
  }
  return kept + tools;
}

/** Shortens the entries with these names. An entry is `- name: description`, up to the next one or an empty line. */
export function withShortEntries(listing: string, names: readonly string[]): string {
  return listing.replace(/^- (\S+): (.*(?:\n(?!- ).+)*)/gm, (entry, name, description) =>
    names.includes(name) ? `- ${name}: ${brief(description)}` : entry,
  );
}

/** Adds these tools to a list of those that have become available. One that has any of them, and any other notice, stays. */
export function withDeferred(notice: string, tools: readonly string[]): string {
  const lines = notice.split("\n");
  const heading = lines.findIndex((line) => line.includes("now available via ToolSearch"));
  if (heading < 0 || tools.some((tool) => lines.includes(tool))) return notice;
  return lines.toSpliced(heading + 1, 0, ...tools).join("\n");
}
