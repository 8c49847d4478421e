// What a history shows of each tool result: how big it is, when it was last of use, and what it alone holds.

import type { AssistantTurn, HistoryMessage, ToolCall, ToolTurn } from "@x/core";
import { givesLastingResult, isInstructionFile } from "./instructions.ts";
import { carriedText, checkMessage, malformed, spokenText, tokensOfMessage } from "./messages.ts";
import { findQuotes } from "./quotes.ts";
import { createTurnCollector, type Exchange, type SurveyedTurn } from "./turns.ts";

/** What a call does, as far as the choice of old results cares. */
export interface CallFacts {
  reads?: readonly string[];
  writes?: readonly string[];
  /** It is a command that only looks, so a fold's record need not name it. */
  readOnly?: boolean;
  /** Its result must stay. Instructions, the user's answers and children's reports stay in any case. */
  keep?: boolean;
}

/** Options of `createSurveyor`. */
export interface SurveyOptions {
  /** Adds what only the caller knows of a call, such as the files that a shell line reads. */
  factsOf?: (call: ToolCall) => CallFacts;
}

/** One tool result. Times are counts of the model's replies. */
export interface SurveyedResult {
  /** Its place in the history. */
  index: number;
  message: ToolTurn;
  call?: ToolCall;
  tokens: number;
  keep: boolean;
  isFileRead: boolean;
  arrivedAt: number;
  /** When a reply last took something new from it. */
  usedAt: number;
  /** When a file that it shows was last edited. */
  editedAt: number;
  /** The same call has been made again since. */
  repeated: boolean;
  /** How many of its lines and names stand in no later result and in nobody's words. */
  alone: number;
}

/** A history, as the choice of old results sees it. */
export interface Survey {
  readonly results: readonly SurveyedResult[];
  /** The last is under way, and the others are finished. */
  readonly turns: readonly SurveyedTurn[];
  readonly replies: number;
  readonly tokens: number;
  /** The places of the last reply, and of the last that has reasoning; -1 if there is none. */
  readonly lastReply: number;
  readonly lastThinking: number;
  /** A person has written since the last reply. */
  readonly atPrompt: boolean;
}

/** Paths are given from different folders, so their ends are compared. A false match only spares a result. */
const fileKey = (path: string): string => path.split(/[\\/]/).slice(-2).join("/").replace(/^\.\//, "");
const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
const isSameFile = (a: string, b: string): boolean => a === b || a === baseName(b) || b === baseName(a);

/** Stands for the holder of a quote that is in someone's words, which are never removed. */
const SPOKEN = null;

function startSurvey({ factsOf }: SurveyOptions): {
  survey: Survey;
  add(message: HistoryMessage, index: number): void;
} {
  const results: SurveyedResult[] = [];
  const collector = createTurnCollector();
  const survey = {
    results,
    turns: collector.turns,
    replies: 0,
    tokens: 0,
    lastReply: -1,
    lastThinking: -1,
    atPrompt: false,
  };
  const ids = new Set<string>();
  const calls = new Map<string, { call: ToolCall; facts: CallFacts }>();
  const holders = new Map<string, SurveyedResult | typeof SPOKEN>();
  const latestOfCall = new Map<string, SurveyedResult>();
  /** By base name. */
  const files = new Map<string, Array<{ key: string; editedAt: number; readers: SurveyedResult[] }>>();

  function filesLike(path: string): NonNullable<ReturnType<typeof files.get>> {
    const key = fileKey(path);
    const namesakes = files.get(baseName(key)) ?? [];
    files.set(baseName(key), namesakes);
    if (!namesakes.some((file) => file.key === key)) namesakes.push({ key, editedAt: -Infinity, readers: [] });
    return namesakes.filter((file) => isSameFile(file.key, key));
  }

  function hold(quotes: Iterable<string>, holder: SurveyedResult | typeof SPOKEN): void {
    for (const quote of quotes) {
      const before = holders.get(quote);
      if (before === SPOKEN) continue;
      if (before) before.alone -= 1;
      if (holder) holder.alone += 1;
      holders.set(quote, holder);
    }
  }

  function addReply(message: AssistantTurn, index: number): Exchange["calls"] {
    survey.replies += 1;
    survey.lastReply = index;
    survey.atPrompt = false;
    if (message.thinking) survey.lastThinking = index;
    for (const quote of findQuotes(spokenText(message))) {
      const source = holders.get(quote);
      if (source) source.usedAt = survey.replies;
    }
    return (message.calls ?? []).map((call) => {
      const named = { reads: call.kind === "read" ? call.paths : [], writes: call.kind === "write" ? call.paths : [] };
      const facts = { ...named, ...factsOf?.(call) };
      calls.set(call.id, { call, facts });
      for (const file of (facts.writes ?? []).flatMap(filesLike)) {
        file.editedAt = survey.replies;
        for (const reader of file.readers) reader.editedAt = survey.replies;
      }
      return { call, facts };
    });
  }

  function addResult(message: ToolTurn, index: number, tokens: number): void {
    const { call, facts = {} } = calls.get(message.callId) ?? {};
    const { reads = [], keep = false } = facts;
    const result: SurveyedResult = {
      ...{ index, message, call, tokens },
      // With no call, nothing says what it is.
      keep: keep || !call || givesLastingResult(call.name ?? "") || reads.some(isInstructionFile),
      isFileRead: reads.length > 0,
      arrivedAt: survey.replies,
      usedAt: survey.replies,
      editedAt: -Infinity,
      repeated: false,
      alone: 0,
    };
    results.push(result);
    for (const file of reads.flatMap(filesLike)) {
      file.readers.push(result);
      result.editedAt = Math.max(result.editedAt, file.editedAt);
    }
    const quotes = findQuotes(message.text);
    hold(quotes, result);
    collector.addResult(result, quotes);
    if (!call) return;
    const sameCall = `${call.name} ${call.kind === "shell" ? call.command : JSON.stringify(call.args)}`;
    const earlier = latestOfCall.get(sameCall);
    // A rerun that says only what changed, or a poll with nothing new, leans on the earlier result.
    if (earlier && tokens >= earlier.tokens / 2) earlier.repeated = true;
    latestOfCall.set(sameCall, result);
  }

  function add(message: HistoryMessage, index: number): void {
    checkMessage(message, index);
    if (ids.has(message.id)) throw malformed(index, "has the id of an earlier one");
    ids.add(message.id);
    const tokens = tokensOfMessage(message);
    survey.tokens += tokens;
    if (message.role === "tool") {
      addResult(message, index, tokens);
      return;
    }
    const quotes = findQuotes(carriedText(message));
    if (message.role === "assistant") {
      const calls = addReply(message, index);
      collector.addReply({ calls, tokens, usedAt: survey.replies, holdsMore: message.holdsMore }, index, quotes);
    } else {
      survey.atPrompt ||= message.typed !== false;
      collector.addUser(message, index, quotes);
    }
    hold(quotes, SPOKEN);
  }

  return { survey, add };
}

/**
 * Makes a function that surveys a history. While each history is the one before with more at its end, only the new
 * messages are read, and the survey that was given before is brought up to date. A malformed history throws `invalid`.
 */
export function createSurveyor(options: SurveyOptions = {}): (messages: readonly HistoryMessage[]) => Survey {
  let current = startSurvey(options);
  let read: Array<{ id: string; text: string }> = [];

  function restart(): void {
    current = startSurvey(options);
    read = [];
  }

  return (messages) => {
    if (!Array.isArray(messages)) throw malformed(0, "is missing, since the history is not a list");
    const onlyGrew = read.every(({ id, text }, at) => messages[at]?.id === id && messages[at]?.text === text);
    if (!onlyGrew) restart();
    try {
      for (const message of messages.slice(read.length)) {
        current.add(message, read.length);
        read.push({ id: message.id, text: message.text });
      }
    } catch (error) {
      restart();
      throw error;
    }
    return current.survey;
  };
}
