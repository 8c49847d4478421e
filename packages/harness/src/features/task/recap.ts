// Where the work stands, for a context that has lost its past: the notebook's index and the recap of commands.
import { DAY_MS } from "@x/core/internal";
import type { Agent } from "../../conversation/agent.ts";
import { block } from "../block.ts";
import { FOR_TOOLS } from "../wording.ts";

const RECAP_BYTES = 1536;
const COMMANDS_LOOKED_AT = 50;
/** A script of the project's own may be a check that we cannot tell for one. */
const OTHER_COMMANDS = 3;

export async function notebookIndex({ libraries, notebook }: Pick<Agent, "libraries" | "notebook">): Promise<string> {
  if (!libraries.has("notebook")) return "";
  const book = await notebook();
  const pages = book.index();
  const topic = book.topic();
  if (pages.length === 0 && !topic) return "";
  const { renderIndex } = await import("@x/handoff");
  return block("notebook", renderIndex(pages, { topic, ...FOR_TOOLS }));
}

/** The last result of each check, running jobs and the latest other commands. What was merely read is no part of where work stands. */
export async function recapText(libraries: Agent["libraries"], since?: Date): Promise<string> {
  const { renderRecap } = await import("@x/ctx-store");
  const { reviewCommand } = await import("@x/policy");
  const captures = await libraries.captures();
  const all = await captures.recap({ since, limit: COMMANDS_LOOKED_AT });
  const acted = all.recent.items.filter(({ command }) => reviewCommand(command).effect !== "read-only");
  const recent = { items: acted.slice(0, OTHER_COMMANDS), omitted: 0 };
  return renderRecap({ ...all, recent }, libraries.clock(), RECAP_BYTES, FOR_TOOLS);
}

/** It covers this conversation, and at least the last day on which a command ran. */
export async function recap({ libraries, state }: Pick<Agent, "libraries" | "state">): Promise<string> {
  if (!libraries.has("output")) return "";
  const now = libraries.clock().getTime();
  const started = Date.parse(state.read().startedAt ?? "") || now;
  const captures = await libraries.captures();
  const { checks, recent } = await captures.recap({ limit: 1 });
  const latest = [...checks.map(({ capture }) => capture), ...recent.items];
  const lastWork = Math.min(now, Math.max(0, ...latest.map(({ startedAt }) => Date.parse(startedAt))));
  return block("recap", await recapText(libraries, new Date(Math.min(started, lastWork - DAY_MS))));
}
