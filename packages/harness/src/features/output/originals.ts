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
}

type Holder = Pick<Agent, "libraries" | "host" | "state">;

type Originals = Map<string, () => Original | Promise<Original>>;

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
    const { label, text, call, isMasked } = await original();
    const { redact } = await purgedText(libraries);
    await keepResult(libraries, { label, text: redact(text) }, { call, isMasked, newId: id });
  }
}

/** Before one of our tools: restores the captures that its arguments name, or all of them for a search of all. */
export function restoreForCall(agent: Holder, name: string, args: Record<string, unknown>): Promise<void> {
  const isOutput = name === "waymark_output";
  const words: string[] =
    JSON.stringify(args)
      .toLowerCase()
      .match(/[a-z0-9]{4,}/g) ?? [];
  const { lastCapture } = agent.state.read();
  const searchesAll = isOutput && !args.id && Boolean(args.search);
  const isNamed = (id: string): boolean => words.some((word) => id.startsWith(word));
  return restoreCaptures(agent, (id) => searchesAll || isNamed(id) || (isOutput && id === lastCapture));
}
