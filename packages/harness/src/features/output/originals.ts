// A digest or a stub can outlive its capture. While the history has the text, the capture is made again when it is asked for.
import type { ToolCall } from "@x/core/internal";
import { type Agent, perAgent } from "../../conversation/agent.ts";
import { purgedText } from "../memory/purged.ts";
import { keepResult } from "./kept-results.ts";

/** What a capture held. */
export interface Original {
  label: string;
  text: string;
  /** The call that it answered, by which it is masked. */
  call?: ToolCall;
  /** Each of its parts has been masked by where it came from. */
  isMasked?: boolean;
  /** It is the latest run of a check, and counts as that again. */
  run?: { command: string; exitCode?: number | null };
}

type Holder = Pick<Agent, "libraries" | "host" | "state">;

type Originals = Map<string, () => Original | undefined | Promise<Original>>;

/** What `prepare` has taken out of the history, by its capture. */
export const takenOut = perAgent((): Originals => new Map());

const originalsOf = (agent: Holder): Originals => new Map([...takenOut(agent), ...(agent.host.originals?.() ?? [])]);

/** Makes again each missing capture that is wanted, under its own id. */
export async function restoreCaptures(agent: Holder, isWanted: (id: string) => boolean): Promise<void> {
  const { libraries } = agent;
  for (const [id, original] of originalsOf(agent)) {
    if (!isWanted(id)) continue;
    const captures = await libraries.captures();
    if (await captures.get(id).catch(() => undefined)) continue;
    const found = await original();
    if (!found) continue;
    const { label, call, isMasked, run } = found;
    const { redact } = await purgedText(libraries);
    const text = redact(found.text);
    if (run) await captures.ingest({ ...run, id, output: text, unseen: true, treeUnknown: true });
    else await keepResult(libraries, { label, text }, { call, isMasked, newId: id });
  }
}

/**
 * Before one of our tools: restores the captures that its arguments name, or all of them for a search of all. Checks
 * that ran on another server are always restored, since a handoff, a recap and a child are told of them.
 */
export function restoreForCall(agent: Holder, name: string, args: Record<string, unknown>): Promise<void> {
  const isOutput = name === "waymark_output";
  const words: string[] =
    JSON.stringify(args)
      .toLowerCase()
      .match(/[a-z0-9]{4,}/g) ?? [];
  const { lastCapture, checkRuns = [] } = agent.state.read();
  const searchesAll = isOutput && !args.id && Boolean(args.search);
  const isNamed = (id: string): boolean => words.some((word) => id.startsWith(word));
  const isCheck = (id: string): boolean => checkRuns.some(([, , capture]) => capture === id);
  return restoreCaptures(agent, (id) => searchesAll || isNamed(id) || isCheck(id) || (isOutput && id === lastCapture));
}
