// What learning has spent, and how its runs ended. It is kept in the home, since the daily cap covers every repository.
import { join } from "node:path";
import { type EventLog, fileLogStorage, type LogEvent, openEventLog } from "@x/core";
import type { WiredLibraries } from "../../libraries/libraries.ts";

/** It holds counts and ids, and no text. */
export type LearningEvent = LogEvent & { repository: string } & (
    | { type: "called"; host: string; input: number; output: number; automatic: boolean }
    | { type: "ran"; host: string; ok: boolean }
    /** The person did not want the conversations before this time to be read. */
    | { type: "declined" }
  );

/** What learning has cost in one repository. Tokens are as the host counted them, or else estimated at four bytes each. */
export interface LearningSpend {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

export function openLedger({ workspace, clock }: WiredLibraries): EventLog<LearningEvent> {
  const storage = fileLogStorage(join(workspace.home, "learning.jsonl"));
  return openEventLog<LearningEvent>({ storage, format: "learning", version: 1, clock });
}

export function totalOf(events: readonly LearningEvent[]): LearningSpend {
  const calls = events.filter((event) => event.type === "called");
  return {
    calls: calls.length,
    inputTokens: calls.reduce((sum, { input }) => sum + input, 0),
    outputTokens: calls.reduce((sum, { output }) => sum + output, 0),
  };
}

export function eventsHere(libraries: WiredLibraries): LearningEvent[] {
  const { workspace } = libraries;
  const events = workspace.identified ? openLedger(libraries).read().events : [];
  return events.filter(({ repository }) => repository === workspace.id);
}

export function learningSpend(libraries: WiredLibraries, since?: Date): LearningSpend {
  return totalOf(eventsHere(libraries).filter(({ at }) => !since || new Date(at) >= since));
}

/** One sentence for `stats`, or "" if no model was called. */
export function describeSpend({ calls, inputTokens, outputTokens }: LearningSpend): string {
  const count = (value: number): string => value.toLocaleString("en");
  const made = `${count(calls)} model ${calls === 1 ? "call" : "calls"}`;
  return calls > 0 ? `Learning made ${made}, with ${count(inputTokens)} tokens in and ${count(outputTokens)} out.` : "";
}
