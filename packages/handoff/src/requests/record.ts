// The record of what the user asked for, in their own words.
import { clip, maskSecrets } from "@x/core";
import { kindOfMessage, movesOn } from "./wording.ts";

/** One message that the user typed. */
export interface UserRequest {
  text: string;
  /** The task in which it was typed. */
  task: string;
  /** The work on it had ended when it was handed off. */
  finished?: boolean;
}

/** What `recordRequests` works from. */
export interface RequestSources {
  task: string;
  /** What the user has typed in this task, oldest first. */
  messages: readonly string[];
  /** The record of the handoff that this task went on from. */
  inherited?: readonly UserRequest[];
  /** How many of `messages` there were when the agent last finished. */
  answered?: number;
}

const LONGEST_MESSAGE = 32_000;

/** The inherited requests, then this task's own, with secrets masked. All are `finished` if nothing is open. */
export function recordRequests({ task, messages, inherited = [], answered = 0 }: RequestSources): UserRequest[] {
  // A task that hands off to itself still has the messages from before the cut.
  const carried = inherited.filter((request) => request.task === task).map(({ text }) => text);
  const requests = [...inherited];
  let finished = 0;
  for (const [index, message] of messages.entries()) {
    const text = maskSecrets(clip(message.trim(), LONGEST_MESSAGE));
    const at = carried.indexOf(text);
    if (at >= 0) carried.splice(at, 1);
    if (at >= 0 || !text) continue;
    if (index <= answered && movesOn(text)) finished = requests.length;
    requests.push({ text, task });
  }
  const isFinished = answered > 0 && messages.slice(answered).every((text) => kindOfMessage(text) === "courtesy");
  return requests.map((request, at) => (isFinished || at < finished ? { ...request, finished: true } : request));
}
