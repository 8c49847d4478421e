// The conversations to replay: hosts' transcripts, or files that hold one recorded context on each line.
import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { clip, describeError, type Env, maskSecrets, oneLine, WaymarkError } from "@x/core/internal";
import { tokensOfMessage } from "@x/handoff/internal";
import { transcriptDirs } from "@x/sessions";
import { findTranscripts, type RecordedMessage, readRecorded, withoutPreamble } from "@x/sessions/recorded";

/** One context of a conversation, from its start or a compaction to its end or the next. */
export interface RecordedContext {
  id: string;
  /** `pi`, `codex` or `claude`. Any other is taken to allow edits of its history. */
  host: string;
  /** The host's own prompt and tools. */
  standingTokens: number;
  messages: RecordedMessage[];
}

/** The first request's usage, less its messages, is what the host always sends. */
function standingOf(messages: readonly RecordedMessage[]): number {
  const first = messages.findIndex(({ role }) => role === "assistant");
  const { input = 0, cacheRead = 0, cacheWrite = 0 } = messages[first]?.usage ?? {};
  const history = messages.slice(0, first).reduce((all, message) => all + tokensOfMessage(message), 0);
  return Math.max(0, input + cacheRead + cacheWrite - history);
}

function readExported(file: string): RecordedContext[] | undefined {
  try {
    const bytes = readFileSync(file);
    const lines = new TextDecoder().decode(file.endsWith(".gz") ? gunzipSync(bytes) : bytes).split("\n");
    const contexts = lines.filter((line) => line.trim()).map((line) => JSON.parse(line) as RecordedContext);
    const areContexts = contexts.length > 0 && contexts.every(({ messages }) => Array.isArray(messages));
    return areContexts
      ? contexts.map((context) => ({ ...context, standingTokens: context.standingTokens || 0 }))
      : undefined;
  } catch {
    return undefined;
  }
}

/** The contexts in one file. Lines that could not be read are named in `problems`. */
export function readContexts(file: string, problems: string[] = []): RecordedContext[] {
  try {
    const { info, contexts, skipped } = readRecorded(file);
    if (skipped > 0) problems.push(`${file}: lines that are not JSON were skipped (${skipped}).`);
    if (info.driver === "host") return [];
    return contexts.map((messages, at) => {
      const id = contexts.length > 1 ? `${info.id}/${at + 1}` : info.id;
      return { id, host: info.host, standingTokens: standingOf(messages), messages };
    });
  } catch (error) {
    const exported = error instanceof WaymarkError && error.code === "invalid" && readExported(file);
    if (exported) return exported;
    throw error;
  }
}

/** The transcripts in these folders, or else in the hosts' own, latest first. */
export function findConversations(
  options: { dirs?: readonly string[]; env?: Env; since?: Date },
  problems: string[],
): string[] {
  const dated: Array<{ file: string; changed: number }> = [];
  for (const file of findTranscripts(options.dirs ?? transcriptDirs(options.env), problems)) {
    try {
      dated.push({ file, changed: statSync(file).mtimeMs });
    } catch (error) {
      problems.push(describeError(error));
    }
  }
  const recent = dated.filter(({ changed }) => changed >= (options.since?.getTime() ?? 0));
  return recent.sort((a, b) => b.changed - a.changed).map(({ file }) => file);
}

/** The start of what the user first typed. */
export function titleOf({ messages }: RecordedContext): string {
  const first = messages.find((message) => message.role === "user" && message.typed);
  return clip(oneLine(maskSecrets(withoutPreamble(first?.text ?? "").slice(0, 2000))), 80);
}
