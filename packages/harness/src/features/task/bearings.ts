// Where the work stands, for a context that has lost its past: the notebook's index and the recap of commands.
import { DAY_MS } from "@x/core";
import type { Agent } from "../../conversation/agent.ts";
import { block } from "../block.ts";

const RECAP_BYTES = 1536;

export async function notebookIndex({ libraries, notebook }: Pick<Agent, "libraries" | "notebook">): Promise<string> {
  if (!libraries.has("notebook")) return "";
  const book = await notebook();
  const pages = book.index();
  const topic = book.topic();
  if (pages.length === 0 && !topic) return "";
  const { renderIndex } = await import("@x/handoff");
  return block("notebook", renderIndex(pages, { topic }));
}

/** It covers this conversation, and at least the last day. */
export async function recap({ libraries, state }: Pick<Agent, "libraries" | "state">): Promise<string> {
  if (!libraries.has("output")) return "";
  const { renderRecap } = await import("@x/ctx-store");
  const now = libraries.clock();
  const started = Date.parse(state.read().startedAt ?? "") || now.getTime();
  const since = new Date(Math.min(started, now.getTime() - DAY_MS));
  const captures = await libraries.captures();
  return block("recap", renderRecap(await captures.recap({ since, limit: 3 }), now, RECAP_BYTES));
}
