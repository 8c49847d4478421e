import { oneLine } from "@x/core/internal";
import { chosenOf, type Decision, describeMaker, shortId } from "../record/decision.ts";
import { headingOf } from "./html.ts";

/** One file of a MADR export. */
export interface MadrFile {
  name: string;
  content: string;
}

/** Text that Markdown shows as it was typed: no tag, link, emphasis, heading or list. */
function literal(text: string): string {
  return text
    .replace(/[\\`*[\]~|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)/gu, "\\$&")
    .replaceAll("<", "&lt;")
    .replace(/^[ \t]+/gm, "")
    .replace(/^[#>+=-]/gm, "\\$&")
    .replace(/^(\d+)([.)])/gm, "$1\\$2");
}

const inline = (text: string): string => literal(oneLine(text));

function fileName(decision: Decision, number: number): string {
  const words =
    headingOf(decision)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const slug = [...words.join("-")].slice(0, 50).join("").replace(/-$/, "");
  return `${String(number).padStart(4, "0")}-${slug || shortId(decision.id)}.md`;
}

function render(decision: Decision, names: ReadonlyMap<string, string>): string {
  const { choices, rationale, supersededBy, supersedes, files, source } = decision;
  const label = (id: string): string => (names.has(id) ? `ADR-${names.get(id)?.split("-")[0]}` : shortId(id));
  const link = (id: string): string => (names.has(id) ? `[${label(id)}](${names.get(id)})` : inline(label(id)));
  const status =
    supersededBy.length > 0 ? `superseded by ${supersededBy.map(label).join(", ")}` : (source?.status ?? "accepted");
  const weighed = choices
    .filter(({ pros, cons }) => pros.length + cons.length > 0)
    .flatMap(({ text, pros, cons }) => [
      `### ${inline(text)}`,
      [
        ...pros.map((why) => `* Good, because ${inline(why)}`),
        ...cons.map((why) => `* Bad, because ${inline(why)}`),
      ].join("\n"),
    ]);
  const more = [
    `* Waymark id: ${inline(decision.id)}`,
    ...supersedes.map((id) => `* Supersedes ${link(id)}`),
    ...supersededBy.map((id) => `* Superseded by ${link(id)}`),
    ...files.map((file) => `* File: ${inline(file)}`),
  ];
  const blocks = [
    `---\nstatus: ${JSON.stringify(status)}\ndate: ${decision.at.slice(0, 10)}\ndecision-makers: ${JSON.stringify(describeMaker(decision))}\n---`,
    `# ${inline(headingOf(decision))}`,
    "## Context and Problem Statement",
    literal(decision.context),
    "## Considered Options",
    choices.map(({ text }) => `* ${inline(text)}`).join("\n"),
    "## Decision Outcome",
    `Chosen option: "${inline(chosenOf(decision).text)}"${rationale ? `, because ${literal(rationale)}` : "."}`,
    ...(weighed.length > 0 ? ["## Pros and Cons of the Options", ...weighed] : []),
    "## More Information",
    more.join("\n"),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** One MADR 4 file for each decision, numbered from the oldest. */
export function exportMadr(decisions: readonly Decision[]): MadrFile[] {
  const oldestFirst = decisions.toReversed().sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const names = new Map(oldestFirst.map((decision, at) => [decision.id, fileName(decision, at + 1)]));
  return oldestFirst.map((decision) => ({ name: names.get(decision.id) as string, content: render(decision, names) }));
}
