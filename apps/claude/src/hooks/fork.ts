// No hook is told what a session was forked from, and the fork's transcript is written only after its first prompt.
// So the fork is noted when it starts, and its parent is looked for before its first tool runs: that is the session in
// which the last of the copied lines was first written.
import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describeError, readIfPresent } from "@x/core/internal";
import { inheritPages } from "@x/host-kit/hooks";
import type { ClaudeCall } from "./event.ts";
import { hold, readHeld } from "./held.ts";

/** Claude Code writes its transcript in batches, a moment behind the conversation. */
const WAIT_MS = 3000;
const POLL_MS = 50;
/** File times can be this coarse. */
const CLOCK_SLACK_MS = 2000;

interface Line {
  uuid: string;
  timestamp: string;
}

function messageIn(text: string): Line | undefined {
  try {
    const { type, uuid, timestamp } = JSON.parse(text);
    return (type === "user" || type === "assistant") && uuid && timestamp ? { uuid, timestamp } : undefined;
  } catch {
    return undefined;
  }
}

/** The last message from before the fork. Once a later one is there too, all that were copied have been written. */
async function lastCopied(transcript: string, forkedAt: string): Promise<Line | undefined> {
  for (let waited = 0; ; waited += POLL_MS) {
    let isWhole = waited >= WAIT_MS;
    for (const text of (readIfPresent(transcript) ?? "").split("\n").reverse()) {
      const line = messageIn(text);
      if (line && line.timestamp >= forkedAt) isWhole = true;
      else if (line && isWhole) return line;
      else if (line) break;
    }
    if (isWhole) return undefined;
    await sleep(POLL_MS);
  }
}

/** Every project's transcripts, the oldest first. A session can be forked from another folder. */
function transcriptsBeside(transcript: string): Array<{ file: string; stats: Stats }> {
  const projects = dirname(dirname(transcript));
  const folders = readdirSync(projects, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const files = folders.flatMap(({ name }) =>
    readdirSync(join(projects, name)).map((each) => join(projects, name, each)),
  );
  const others = files.filter((file) => file.endsWith(".jsonl") && file !== transcript);
  const found = others.flatMap((file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? [{ file, stats }] : [];
  });
  return found.sort((a, b) => a.stats.birthtimeMs - b.stats.birthtimeMs);
}

/** Other forks hold the line too, but their files are younger. */
function sessionThatWrote({ uuid, timestamp }: Line, transcript: string): string | undefined {
  const since = Date.parse(timestamp) - CLOCK_SLACK_MS;
  const found = transcriptsBeside(transcript).find(
    ({ file, stats }) => stats.mtimeMs >= since && readFileSync(file).includes(`"uuid":"${uuid}"`),
  );
  return found && basename(found.file, ".jsonl");
}

/** Notes that this session has just been forked from another. */
export function noteFork(call: ClaudeCall): void {
  hold(call, { forkedAt: new Date().toISOString() });
}

/** Gives a fork its parent's pages, the first time that it is called in one. */
export async function followFork(call: ClaudeCall): Promise<void> {
  const { forkedAt } = readHeld(call);
  const transcript = call.event.transcript_path;
  if (!forkedAt || !transcript) return;
  try {
    const line = await lastCopied(transcript, forkedAt);
    const parent = line && sessionThatWrote(line, transcript);
    if (parent) await inheritPages(call, parent);
  } catch (error) {
    // The call that is being checked must not fail for this.
    process.stderr.write(`waymark: The notebook did not follow this fork: ${describeError(error)}\n`);
  }
  hold(call, { forkedAt: undefined });
}
