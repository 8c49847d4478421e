import type { Conversation } from "../conversation/conversation.ts";
import type { Question } from "../features/memory/inbox.ts";
import type { Action } from "../lifecycle/actions.ts";
import { definitionsOf } from "../tools/tool.ts";
import type { Message, Model } from "./model.ts";

/** The smallest whole host: it drives a conversation's lifecycle and tools for a model. */
export interface TestAgent {
  /** Sends a message as the user, runs until the model stops calling tools, and gives its last text. */
  prompt(text: string): Promise<string>;
  /** The context as it stands. */
  readonly messages: Message[];
  /** What the person was shown and asked. */
  readonly notices: string[];
  readonly questions: Question[];
}

/** Makes a `TestAgent`. */
export function testAgent(conversation: Conversation, model: Model): TestAgent {
  const agent = { messages: [] as Message[], notices: [] as string[], questions: [] as Question[] };
  const { messages } = agent;
  let system = "";
  let calls = 0;

  function apply(actions: readonly Action[]): void {
    for (const action of actions) {
      if (action.type === "cut") messages.splice(0, messages.length, { role: "user", text: action.summary });
      else if (action.type === "ask") agent.questions.push(action.question);
      else if (action.type === "replace" && action.what === "result") {
        for (const message of messages) if (message.id === action.id) message.text = action.text;
      } else if (action.type === "append") {
        if (action.to === "system") system = action.text;
        else if (action.to === "user") agent.notices.push(action.text);
        else messages.push({ role: "user", text: action.text });
      }
    }
  }
  const results = (some: readonly Message[]) =>
    some.flatMap(({ id, name = "", text }) => (id ? [{ id, label: name, text }] : []));

  return {
    ...agent,
    async prompt(text) {
      apply(await conversation.start());
      messages.push({ role: "user", text });
      apply(await conversation.userMessage({ text, typed: true }));
      for (;;) {
        const reply = await model({ system, tools: definitionsOf(conversation.tools), messages });
        const first = messages.push({ role: "assistant", text: reply.text ?? "", calls: reply.calls });
        for (const { name, args } of reply.calls ?? []) {
          messages.push({
            role: "tool",
            id: `call-${++calls}`,
            name,
            text: (await conversation.call(name, args)).text,
          });
        }
        const siblings = results(messages.slice(first)).filter(({ label }) => label !== "waymark_handoff");
        const finished = reply.calls?.length ? undefined : { lastReply: reply.text };
        apply(await conversation.turnEnd({ usage: reply.usage, siblings, results: () => results(messages), finished }));
        if (finished) return reply.text ?? "";
      }
    },
  };
}
