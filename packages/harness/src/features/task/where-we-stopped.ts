// What a new conversation is told of the last one on this branch of this worktree, in about 120 tokens at most.
import { existsSync } from "node:fs";
import {
  branchAt,
  byteLength,
  clip,
  currentBranch,
  DAY_MS,
  findGit,
  formatAge,
  isInside,
  oneLine,
  realPathOf,
  type Workspace,
} from "@x/core/internal";
import type { Capture } from "@x/ctx-store";
import type { LastExchange } from "@x/sessions/internal";
import type { Agent } from "../../conversation/agent.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { transcriptFolders } from "../../libraries/transcripts.ts";
import { block } from "../block.ts";
import { purgedText } from "../memory/purged.ts";

/** Without its tags. Ids and commands take a token for every three bytes or so. */
const MAX_BYTES = 350;
const MAX_COMMANDS = 2;
const COMMAND_BYTES = 100;

function isThisWorktree({ root, git }: Workspace, cwd: string): boolean {
  const folder = realPathOf(cwd);
  // A worktree may lie inside another.
  return isInside(root, folder) && (!git || (existsSync(folder) && findGit(folder)?.root === root));
}

function isThisBranch({ git }: Workspace, at: string, known?: string): boolean {
  const current = currentBranch(git);
  return current === undefined || (known ?? branchAt(git, new Date(at))) === current;
}

async function lastExchange({
  libraries,
  id,
  task,
}: Pick<Agent, "libraries" | "id" | "task">): Promise<LastExchange | undefined> {
  if (!libraries.has("sessions") || (await libraries.config()).capture?.enabled === false) return undefined;
  const { workspace } = libraries;
  const { lastExchanges } = await import("@x/sessions/internal");
  const exchanges = lastExchanges(
    transcriptFolders(libraries),
    (info) => info.id !== id && info.id !== task && isThisWorktree(workspace, info.cwd),
  );
  let latest: LastExchange | undefined;
  for (const exchange of exchanges) {
    // A file that was copied or renamed is newer than its conversation, so the next one is looked at too.
    if (latest && exchange.at <= latest.at) break;
    if (isThisBranch(workspace, exchange.at, exchange.branch)) latest = exchange;
  }
  return latest;
}

/** The checks that failed on the last day of work and have not passed since, and the jobs that still run. */
async function openCommands(libraries: WiredLibraries): Promise<string[]> {
  if (!libraries.has("output")) return [];
  const captures = await libraries.captures();
  const { checks, running, recent } = await captures.recap({ limit: 1 });
  const timeOf = ({ endedAt, startedAt }: Capture): string => endedAt ?? startedAt;
  const all = [...checks.map(({ capture }) => capture), ...recent.items];
  const lastWork = Math.max(...all.map((capture) => Date.parse(timeOf(capture))));
  const failing = checks.filter(
    ({ capture }) =>
      capture.verdict === "fail" &&
      Date.parse(timeOf(capture)) >= lastWork - DAY_MS &&
      isThisBranch(libraries.workspace, timeOf(capture)),
  );
  const open = [...failing, ...running.map((capture) => ({ capture, freshness: "fresh" }))];
  if (open.length === 0) return [];
  const { describeStatus } = await import("@x/ctx-store");
  const lines = open.slice(0, MAX_COMMANDS).map(({ capture, freshness }) => {
    const age = formatAge(timeOf(capture), libraries.clock());
    const doubt = freshness === "changed" ? ", edited since" : "";
    const what = clip(oneLine(`${describeStatus(capture)} · ${capture.command}`), COMMAND_BYTES - 40);
    return `${capture.id} ${what} · ${age}${doubt}`;
  });
  const left = open.length - lines.length;
  return left > 0 ? [...lines, `[${left} more]`] : lines;
}

export async function whereWeStopped(agent: Pick<Agent, "libraries" | "id" | "task">): Promise<string> {
  const { libraries } = agent;
  const commands = await openCommands(libraries);
  const exchange = await lastExchange(agent);
  if (!exchange) return block("recap", commands.join("\n"));
  const { redact } = await purgedText(libraries);
  const heading = `History, not a request: ${exchange.at.slice(0, 10)}, ${formatAge(exchange.at, libraries.clock())}.`;
  const room = MAX_BYTES - byteLength([heading, "Asked: ", "Outcome: ", ...commands].join("\n"));
  const request = clip(oneLine(redact(exchange.request)), Math.floor(room / 2));
  const outcome = clip(oneLine(redact(exchange.outcome)) || "no reply", room - byteLength(request));
  return block("recap", [heading, `Asked: ${request}`, `Outcome: ${outcome}`, ...commands].join("\n"));
}
