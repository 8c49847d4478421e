// An agent with a loop of its own, and no SDK. Its model is any function from a request to a reply.
// After `npm run setup`: node examples/custom-agent.mjs
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { createHarness, definitionsOf } from "waymark/harness";
import { scriptedModel } from "waymark/testing";

/** How Waymark reads and writes this agent's messages. */
const format = {
  read: (message) => [message],
  withResults: (message, texts) => ({ ...message, text: texts.get(message.callId) }),
  userMessage: (text) => ({ role: "user", text }),
};

export function createAgent(harness, model) {
  const loop = harness.loop({ typed: true, onNotice: (text) => console.error(text) });
  const tools = definitionsOf(loop.conversation.tools);
  const history = [];

  return async function prompt(text) {
    history.push({ role: "user", text });
    for (;;) {
      const { system, messages } = await loop.beforeRequest(history, format);
      const reply = await model({ system, tools, messages });
      const calls = (reply.calls ?? []).map((call) => ({ id: randomUUID(), ...call }));
      history.push({ role: "assistant", text: reply.text ?? "", calls });
      await loop.afterReply({ text: reply.text ?? "", hasCalls: calls.length > 0 });
      if (calls.length === 0) return reply.text;
      for (const { id, name, args } of calls) {
        const result = await loop.conversation.call(name, args);
        history.push({ role: "tool", callId: id, text: result.text });
      }
    }
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const model = scriptedModel([
    { name: "waymark_run", args: { command: "node --test failing-suite.mjs", intent: "find what fails" } },
    ({ messages }) => `The model was shown:\n${messages.at(-1).text}`,
  ]);
  const harness = createHarness({ cwd: import.meta.dirname });
  console.log(await createAgent(harness, model)("Why do the tests fail?"));
  await harness.close();
}
