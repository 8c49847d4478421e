// An agent that is built on the harness has no transcript that we can read, so we keep a short one: what the user typed,
// commands, edited files and each last reply. It is what recall and consolidation read of such an agent.
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { clip, makePrivateDir, maskSecrets, newId, stateFile, sweepStateFiles } from "@x/core/internal";
import type { Agent } from "../../conversation/agent.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { isCustomAgent } from "../for-person.ts";

/** One line of it. */
export type TranscriptLine =
  | { type: "user" | "assistant"; text: string }
  | { type: "shell"; command: string; exitCode?: number | null }
  | { type: "write"; paths: readonly string[] };

const LONGEST_TEXT = 32_000;

/** It is in memory's folder, so that a purge erases a claim from here too. */
export const ownTranscriptDir = ({ workspace }: WiredLibraries): string =>
  join(workspace.stateDir, "memory", "transcripts");

/** Adds a line, unless the host has transcripts of its own or the user has turned capture off. It starts with a typed message. */
export async function addToTranscript(
  { id, isChild, libraries }: Pick<Agent, "id" | "isChild" | "libraries">,
  line: TranscriptLine,
): Promise<void> {
  const { workspace, clock } = libraries;
  if (!isCustomAgent(libraries) || isChild || !libraries.has("sessions")) return;
  const { capture } = await libraries.config();
  if (capture?.enabled === false) return;
  const dir = ownTranscriptDir(libraries);
  const file = stateFile(dir, id, "jsonl");
  const timestamp = clock().toISOString();
  const lines: object[] = [{ id: newId(), timestamp, ...line }];
  if (!existsSync(file)) {
    if (line.type !== "user") return;
    makePrivateDir(dir);
    sweepStateFiles(dir);
    lines.unshift({ type: "waymark-conversation", v: 1, id, cwd: workspace.cwd, timestamp });
  }
  const masked = (key: string, value: unknown): unknown =>
    key === "text" || key === "command" ? maskSecrets(clip(String(value), LONGEST_TEXT)) : value;
  appendFileSync(file, lines.map((each) => `${JSON.stringify(each, masked)}\n`).join(""), { mode: 0o600 });
}
