import { clip, escapeAttribute as escaped, htmlPage, oneLine, plural } from "@x/core/internal";
import { type Choice, chosenOf, type Decision, describeMaker, shortId } from "../record/decision.ts";
import { STYLE } from "./style.ts";

/** A decision's heading: its title, or the start of its context. */
export function headingOf({ title, context }: Decision): string {
  return title ?? clip(oneLine(context.split("\n")[0] ?? ""), 160);
}

const text = (value: string): string => `<span class="text" dir="auto">${escaped(value)}</span>`;

function choiceItem({ text: name, pros, cons }: Choice, chosen: boolean): string {
  const reasons = [
    ...pros.map((reason) => `<li><span class="yes">For:</span> ${text(reason)}</li>`),
    ...cons.map((reason) => `<li><span class="no">Against:</span> ${text(reason)}</li>`),
  ];
  const label = chosen ? `<strong>${text(name)}</strong> <span class="yes">(chosen)</span>` : text(name);
  return `<li>${label}${reasons.length > 0 ? `<ul>${reasons.join("")}</ul>` : ""}</li>`;
}

function article(decision: Decision, all: ReadonlyMap<string, Decision>): string {
  const { id, at, status, context, choices, chosen, rationale, files, anchors, source } = decision;
  const link = (other: string): string => {
    const target = all.get(other);
    const code = `<code>${escaped(shortId(other))}</code>`;
    return target
      ? `<a href="#${escaped(other)}">${code} ${escaped(clip(oneLine(chosenOf(target).text), 80))}</a>`
      : `${code} (not in this report)`;
  };
  const row = (label: string, items: string[]): string =>
    items.length > 0 ? `<p class="meta">${label} ${items.join(", ")}</p>` : "";
  const heading = headingOf(decision);
  const body = `${context}\n`.startsWith(`${heading}\n`) ? context.slice(heading.length).trim() : context;
  const standing =
    status === "current"
      ? ""
      : ` · <strong class="no">${escaped(status === "inactive" ? (source?.status ?? status) : status)}</strong>`;
  const places = [...files, ...anchors.map(({ target }) => target)].map((place) => `<code>${escaped(place)}</code>`);
  return [
    `<article id="${escaped(id)}"${status === "current" ? "" : ' class="past"'}>`,
    `<p class="meta"><time datetime="${escaped(at)}">${escaped(at.slice(0, 10))}</time> · decided by ${describeMaker(decision)} · <a href="#${escaped(id)}"><code>${escaped(shortId(id))}</code></a>${standing}</p>`,
    `<h2 dir="auto">${escaped(heading)}</h2>`,
    body && `<p>${text(body)}</p>`,
    `<p class="choice"><strong>${text(chosenOf(decision).text)}</strong>${rationale ? `<br>${text(rationale)}` : ""}</p>`,
    `<details${status === "current" ? " open" : ""}><summary>${plural(choices.length, "choice")} considered</summary>`,
    `<ol>${choices.map((choice, index) => choiceItem(choice, index + 1 === chosen)).join("")}</ol></details>`,
    row("Superseded by", decision.supersededBy.map(link)),
    row("Supersedes", decision.supersedes.map(link)),
    row("Files:", places),
    "</article>",
  ]
    .filter(Boolean)
    .join("\n");
}

/** One self-contained page, with no script and no network asset. Decisions appear in the order given. */
export function exportHtml(decisions: readonly Decision[], { title = "Decisions" }: { title?: string } = {}): string {
  const all = new Map(decisions.map((decision) => [decision.id, decision]));
  const current = decisions.filter(({ status }) => status === "current").length;
  const contents = decisions.map(
    (decision) => `<li><a href="#${escaped(decision.id)}">${escaped(headingOf(decision))}</a></li>`,
  );
  const body = `<p class="meta">${plural(decisions.length, "decision")}, ${current} current</p>
${contents.length > 3 ? `<nav><details><summary>Contents</summary><ol>${contents.join("")}</ol></details></nav>` : ""}
<main>
${decisions.map((decision) => article(decision, all)).join("\n")}
</main>`;
  return htmlPage({ title, style: STYLE, body });
}
