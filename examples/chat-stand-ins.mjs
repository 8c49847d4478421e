// The chat service's sandbox and model. The model follows a few phrases, and answers with what it was sent.
import { createOpenAI } from "@ai-sdk/openai";
import { scriptedFetch } from "waymark/testing";

export function sandbox() {
  const log = Array.from({ length: 2000 }, (_, n) => `step ${n}`).join("\n");
  return { stdout: `${log}\nError: the cart's total is wrong`, exitCode: 1 };
}

/** @type {import("waymark/testing").Model} */
async function model({ system, messages }) {
  const sent = [system, ...messages.map(({ text }) => text)].join("\n");
  const latest = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  const wasAsked = (phrase) => latest.some(({ role, text }) => role === "user" && text === phrase);
  const call = (name, args) => ({ calls: [{ name, args }] });
  if (wasAsked("Run the tests.")) return call("bash", { command: "npm test" });
  if (wasAsked("Show the log."))
    return call("waymark_output", { id: /· capture (\w+)/.exec(sent)?.[1], lines: "1000" });
  if (wasAsked("Start afresh."))
    return call("waymark", { tool: "handoff", args: { brief: "The cause is the locale." } });
  return { text: `I was sent ${messages.length} messages.\n${latest.map(({ text }) => text).join("\n")}\n${system}` };
}

export const gpt = createOpenAI({ apiKey: "scripted", fetch: scriptedFetch(model) }).chat("gpt-5.5");
