// What the manual's fragments leave to the reader. A block gets each name here that it uses and does not declare.
import { createOpenAI } from "@ai-sdk/openai";
import { createHarness } from "waymark/harness";
import { scriptedFetch, scriptedModel } from "waymark/testing";

export { openNavigator } from "waymark/nav";
export { createHarness };

export const cwd = process.cwd();
export const harness = createHarness();
export const conversation = harness.conversation({ id: "manual" });
export const memory = await harness.libraries.memory();
export const decisions = await harness.libraries.decisions();

export const yourModel = createOpenAI({ apiKey: "none", fetch: scriptedFetch(scriptedModel([])) }).chat("scripted");
/** @type {import("ai").ToolSet} */
export const yourTools = {};
export const yourTool = (args) => JSON.stringify(args);
export const provider = { apiKey: "none", fetch: scriptedFetch(scriptedModel(["Done."])) };
export const yourShell = (_args) => ({ stdout: "1 failing", exitCode: 1 });
export const askMyModel = async (_prompt, _signal) => '{"claims":[]}';

/** @type {import("waymark/harness").HistoryMessage[]} */
export const history = [{ id: "1", role: "user", text: "Why does the build fail?" }];
/** @type {import("waymark/harness").MessageFormat<import("waymark/harness").HistoryMessage>} */
export const format = {
  read: ({ text }) => [{ role: "user", text }],
  withResults: (message) => message,
  userMessage: (text) => ({ id: "added", role: "user", text }),
};
export const text = "I will look.";
export const hasCalls = true;
export const usage = { input: 100, output: 10 };
export const id = "call-1";
export const name = "waymark_nav";
export const args = { action: "map" };

export const window = 200_000;
export const standingTokens = 2000;
export const cache = { ttlSeconds: 300, read: 0.1, write: 1.25 };
export const paths = ["docs"];
export const dryRun = true;
