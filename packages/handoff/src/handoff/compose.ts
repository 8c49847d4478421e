import { bound, byteLength, formatBytes, maskSecrets, newId, refuseSecrets, WaymarkError } from "@x/core/internal";
import { checkTask } from "../notebook/files.ts";
import type { Notebook } from "../notebook/notebook.ts";
import { listPages } from "../notebook/pages.ts";
import type { Handoff, HandoffDraft } from "./handoff.ts";

const MAX_BRIEF_BYTES = 8 << 10;

/** The pages that a brief points to. Code is skipped, since `[[bin]]` is also TOML. */
function referencedPages(brief: string): string[] {
  const prose = brief.replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
  const matches = [
    ...prose.matchAll(/(?<![\w\]])\[\[(\p{L}[\p{L}\p{N}\p{M}._-]*)\]\]/gu),
    ...brief.matchAll(/\b(?:notebook page|see page) [`"']([\p{L}\p{N}][\p{L}\p{N}\p{M}._-]*)[`"']/giu),
    ...prose.matchAll(/\bsee (?:notebook )?page (?!(?:for|in|of|on|and)\b)(\p{L}(?:[\p{L}\p{N}._-]*[\p{L}\p{N}])?)/giu),
    ...brief.matchAll(/\bwaymark note read ([\p{L}\p{N}](?:[\p{L}\p{N}\p{M}._-]*[\p{L}\p{N}])?)/gu),
  ];
  return [...new Set(matches.map((match) => (match[1] ?? "").normalize("NFC").toLowerCase()))];
}

function checkBrief(brief: string, names: string[]): void {
  if (!brief) {
    throw new WaymarkError("invalid", "The brief is empty, so there was no handoff.", {
      hint: "Say where the work stands, what to do next and what to avoid. Refer to a page as [[name]].",
    });
  }
  if (byteLength(brief) > MAX_BRIEF_BYTES) {
    throw new WaymarkError("limit", `The brief is over its limit of ${formatBytes(MAX_BRIEF_BYTES)}.`, {
      hint: "Move findings to notebook pages, and keep in the brief only what they do not hold.",
    });
  }
  refuseSecrets(brief, "The brief");
  const missing = referencedPages(brief).filter((name) => !names.includes(name));
  if (missing.length === 0) return;
  throw new WaymarkError("not-found", `The brief refers to a page that does not exist: ${missing.join(", ")}.`, {
    hint: `Write the page or remove the reference, then hand off again. ${listPages(names)}`,
  });
}

export function composeHandoff(draft: HandoffDraft, notebook: Notebook, now: Date): Handoff {
  checkTask(draft.task);
  const pages = notebook.pages();
  const brief = draft.brief.trim();
  const names = pages.map((page) => page.name);
  checkBrief(brief, names);
  const files = bound([...new Set(draft.changedFiles)], 200);
  const masked = <T extends { command: string }>(item: T): T => ({ ...item, command: maskSecrets(item.command) });
  return {
    id: newId("h", 11),
    at: now.toISOString(),
    task: draft.task,
    worktree: draft.worktree,
    branch: draft.branch,
    host: draft.host,
    topic: notebook.topic(),
    brief,
    request: draft.request?.trim() ? maskSecrets(draft.request) : undefined,
    requests: draft.requests?.length
      ? draft.requests.map((request) => ({ ...request, text: maskSecrets(request.text) }))
      : undefined,
    previous: draft.previous && { id: draft.previous.id, brief: draft.previous.brief },
    finished: (draft.requests?.length && draft.requests.every(({ finished }) => finished)) || undefined,
    pages,
    changedFiles: files.items,
    omittedFiles: files.omitted,
    checks: [...new Map(draft.checks?.map((check) => [check.command, check])).values()].map(masked),
    jobs: (draft.jobs ?? []).map(masked),
    resumedBy: [],
  };
}
