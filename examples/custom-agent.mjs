// A whole agent on @x/harness, with no other host. Its model is any function from a request to a reply.
// After `npm run setup`: node examples/custom-agent.mjs
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { createHarness, definitionsOf } from "@x/harness";
import { scriptedModel } from "@x/harness/testing";

export function createAgent(harness, model, show = console.error) {
  const conversation = harness.conversation({ id: randomUUID() });
  const tools = definitionsOf(conversation.tools);
  let system = "";
  let messages = [];

  // The harness decides; the host only carries out what it says.
  function apply(actions) {
    for (const action of actions) {
      if (action.type === "cut") messages = [{ role: "user", text: action.summary }];
      else if (action.type === "ask")
        show(`Waiting for your review in \`waymark memory inbox\`:\n${action.question.text}`);
      else if (action.type === "replace") messages.find(({ id }) => id === action.id).text = action.text;
      else if (action.to === "system") system = action.text;
      else if (action.to === "model") messages.push({ role: "user", text: action.text });
      else if (action.to === "user") show(action.text);
    }
  }

  return async function prompt(text) {
    apply(await conversation.start());
    messages.push({ role: "user", text });
    apply(await conversation.userMessage({ text, typed: true }));
    for (;;) {
      const { text: reply = "", calls = [], usage } = await model({ system, tools, messages });
      messages.push({ role: "assistant", text: reply, calls });
      const siblings = [];
      for (const { name, args } of calls) {
        const result = { id: randomUUID(), label: name, ...(await conversation.call(name, args)) };
        messages.push({ role: "tool", ...result });
        if (name !== "waymark_handoff") siblings.push(result);
      }
      const results = () => messages.filter(({ role }) => role === "tool");
      const settled = calls.length === 0 ? { lastReply: reply } : undefined;
      apply(await conversation.turnEnd({ usage, siblings, results, settled }));
      if (settled) return reply;
    }
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const model = scriptedModel([
    { name: "waymark_run", args: { command: "node --test failing-suite.mjs", intent: "find what fails" } },
    ({ messages }) => `The model was shown:\n${messages.at(-1).text}`,
  ]);
  const harness = createHarness({ cwd: fileURLToPath(new URL(".", import.meta.url)) });
  console.log(await createAgent(harness, model)("Why do the tests fail?"));
  await harness.close();
}
