// Each SDK as its users run it. An app is opened with `{fetch, tools, stream, options}`, and has Waymark only if it is
// given `options`. Its `run(history, {signal, approves, see})` tells `see` of all that the SDK shows it on the way.
// Parallel calls end in any order, so `see(value, id)` keeps the order only among values with the same id.
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAI as createOpenAI7 } from "@ai-sdk/openai7";
import * as ai from "ai";
import * as ai7 from "ai7";
import { aiSdkApp } from "./ai-sdk.ts";
import { anthropicApp } from "./anthropic.ts";
import { langchainApp } from "./langchain.ts";
import { agentsApp } from "./openai-agents.ts";

export const APPS = {
  "AI SDK": aiSdkApp(ai, createOpenAI, false),
  "OpenAI Agents": agentsApp({ namesModel: false }),
  LangChain: langchainApp,
  "Anthropic's SDK": anthropicApp,
};

export const VARIANTS = {
  ...APPS,
  "AI SDK 7": aiSdkApp(ai7, createOpenAI7, true),
  "OpenAI Agents with a named model": agentsApp({ namesModel: true }),
};

/** An app that goes on with the same history at each `send`. */
export function chatWith(open, given) {
  const { waymark, run } = open(given);
  let history = [];
  async function send(content) {
    const result = await run([...history, { role: "user", content }], { see() {} });
    history = result.history;
    return result.text;
  }
  return { waymark, send, history: () => history };
}
