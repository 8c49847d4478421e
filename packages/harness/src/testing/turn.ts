// The smallest whole agent loop, which the rest of the kit is built on.
import type { ToolRequest } from "@x/core";
import type { MessageFormat } from "../loop/format.ts";
import type { Loop } from "../loop/loop.ts";
import type { Message, Model, ModelRequest } from "./model.ts";

/** A message whose calls have ids. */
export type Numbered = Message & { calls?: ToolRequest[] };

const FORMAT: MessageFormat<Numbered> = {
  read: ({ role, text, id = "", calls }) => [role === "tool" ? { role, text, callId: id } : { role, text, calls }],
  withResults: (message, texts) => ({ ...message, text: texts.get(message.id ?? "") ?? message.text }),
  userMessage: (text) => ({ role: "user", text }),
};

/** What a turn is played with. */
export interface Stage {
  loop: Loop;
  model: Model;
  tools: ModelRequest["tools"];
  history: Numbered[];
  /** Gives a call's result as text. */
  run(call: ToolRequest): Promise<string>;
}

/** Sends a prompt, runs the model's calls until it stops making any, and gives its last text. */
export async function playTurn({ loop, model, tools, history, run }: Stage, prompt: string): Promise<string> {
  history.push({ role: "user", text: prompt });
  for (;;) {
    const request = await loop.beforeRequest(history, FORMAT);
    const { text = "", calls: made = [], usage } = await model({ ...request, tools });
    const calls = made.map(({ id, name, args }, at) => ({ name, args, id: id ?? `call-${history.length}-${at}` }));
    history.push({ role: "assistant", text, calls });
    const used = typeof usage === "number" ? { percentFull: usage } : { usage };
    await loop.afterReply({ text, hasCalls: calls.length > 0, ...used });
    if (calls.length === 0) return text;
    for (const call of calls) history.push({ role: "tool", id: call.id, name: call.name, text: await run(call) });
  }
}
