import type { Conversation } from "../conversation/conversation.ts";
import type { Question } from "../features/memory/inbox.ts";
import { openLoop } from "../loop/loop.ts";
import { definitionsOf } from "../tools/tool.ts";
import type { Message, Model } from "./model.ts";
import { playTurn, type Stage } from "./turn.ts";

/** Drives a conversation's lifecycle and tools for a model, and checks nothing. */
export interface TestAgent {
  /** Sends a message as the user, runs until the model stops calling tools, and gives its last text. */
  prompt(text: string): Promise<string>;
  /** Every message so far. */
  readonly messages: Message[];
  /** What the person was shown and asked. */
  readonly notices: string[];
  readonly questions: Question[];
}

/** Makes a `TestAgent`. */
export function testAgent(conversation: Conversation, model: Model): TestAgent {
  const notices: string[] = [];
  const questions: Question[] = [];
  const loop = openLoop(() => conversation, {
    typed: true,
    onNotice: (text) => notices.push(text),
    onQuestion: (question) => void questions.push(question),
  });
  const run: Stage["run"] = ({ name, args }) => conversation.call(name, args).then(({ text }) => text);
  const stage: Stage = { loop, model, tools: definitionsOf(conversation.tools), history: [], run };
  return { messages: stage.history, notices, questions, prompt: (text) => playTurn(stage, text) };
}
