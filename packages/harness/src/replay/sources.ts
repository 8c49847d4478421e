// The conversations to replay: hosts' transcripts, or files that hold one recorded context on each line.
import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describeError, type Env, WaymarkError } from "@x/core/internal";
import { tokensOfMessage } from "@x/handoff/internal";
import { openTranscript, transcriptDirs } from "@x/sessions";
import {
  createRepeatCheck,
  describeSkipped,
  findTranscripts,
  type RecordedMessage,
  readRecorded,
} from "@x/sessions/recorded";
import { titleFrom } from "../features/bill/ledger.ts";

/** One context of a conversation, from its start or a compaction to its end or the next. */
export interface RecordedContext {
  id: string;
  /** The conversation that it is a part of. A subagent's is its parent's. By default it is one by itself. */
  conversation?: string;
  isSubagent?: boolean;
  /** Waymark took part, so its costs and savings are already in the record. */
  hadWaymark?: boolean;
  /** `pi`, `codex` or `claude`. Any other is taken to allow edits of its history. */
  host: string;
  /** The host's own prompt and tools. */
  standingTokens: number;
  messages: RecordedMessage[];
}

/** Whether a request was made for this message here, and not in a context or a transcript that it was copied from. */
export const isRequest = ({ role, isCopy }: RecordedMessage): boolean => role === "assistant" && !isCopy;

/** The first request's usage, less its messages, is what the host always sends. */
function standingOf(messages: readonly RecordedMessage[]): number {
  const first = messages.findIndex(({ usage }) => usage);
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

/**
 * The contexts in one file. Lines that could not be read are named in `problems`. Give one `repeatCheck` to all the
 * transcripts, oldest first, and a request that a fork or a resume repeats is counted once.
 */
export function readContexts(
  file: string,
  problems: string[] = [],
  repeatCheck = createRepeatCheck(),
): RecordedContext[] {
  try {
    const { info, contexts, hadWaymark, skipped } = readRecorded(file);
    problems.push(...describeSkipped(file, skipped));
    if (info.driver === "host") return [];
    const isRepeat = repeatCheck(info);
    for (const message of contexts.flat()) if (isRepeat(message.usage?.key)) message.isCopy = true;
    const isSubagent = info.driver === "agent";
    const conversation = (isSubagent && info.parent) || info.id;
    const all = contexts.map((messages, at) => {
      const id = contexts.length > 1 ? `${info.id}/${at + 1}` : info.id;
      return {
        id,
        conversation,
        isSubagent,
        hadWaymark,
        host: info.host,
        standingTokens: standingOf(messages),
        messages,
      };
    });
    return all.filter(({ messages }) => messages.some(isRequest));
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

/** A fork starts when its parent did, and the requests that they share belong to the parent. */
export function oldestFirst(files: readonly string[]): string[] {
  const ranked = files.map((file) => {
    try {
      const { startedAt, parent } = openTranscript(file).info;
      return { file, rank: Date.parse(startedAt) + (parent ? 0.5 : 0) };
    } catch {
      // It is no host's transcript, and reading it will say so.
      return { file, rank: 0 };
    }
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ file }) => file);
}

/** The start of what the user first typed. */
export function titleOf({ messages }: RecordedContext): string {
  const first = messages.find((message) => message.role === "user" && message.typed);
  return titleFrom(first?.text ?? "");
}
