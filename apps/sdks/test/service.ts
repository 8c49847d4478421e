// A server of a test's own, which answers each request with a new `withWaymark`.
import { scratchWorkspace, scriptedFetch, scriptedModel } from "@x/harness/testing";
import { onTestFinished } from "vitest";
import { APPS } from "./apps/index.ts";
import { TOOLS } from "./scripts.ts";

export const RULE = "Always run the tests before publishing.";
export const gateway = (tool, args) => ({ name: "waymark", args: { tool, args } });
export const bash = (command) => ({ name: "bash", args: { command } });
export const READ = { name: "read_file", args: { path: "notes.txt" } };
/** Replies that make the results before them old. */
export const IDLE = Array.from({ length: 6 }, () => ({ name: "clock" }));

export const captureIn = (text) => /(?:capture|with id) ([a-z0-9]{10})\b/.exec(text)?.[1];
export const textOf = ({ system, messages }) => [system, ...messages.map(({ text }) => text)].join("\n");
/** A step that reads the first lines of the first capture that the model has been told of. */
export const FETCH = (request) => ({ name: "waymark_output", args: { id: captureIn(textOf(request)), lines: "1-3" } });

export function scratch(files) {
  const workspace = scratchWorkspace(files);
  onTestFinished(workspace.remove);
  const { cwd, home, env } = workspace;
  return { workspace, place: { cwd, home, env } };
}

/** One request, in which the model takes `steps` and then says that it is done. */
export async function request(options, content, steps = [], how = {}) {
  const { open = APPS["AI SDK"], tools = TOOLS, history = [], stream = false, signal } = how;
  const model = scriptedModel([...steps, "Done."]);
  const scripted = scriptedFetch(model);
  const bodies = [];
  const fetch = (url, init) => bodies.push(init.body) && scripted(url, init);
  const { run, waymark } = open({ fetch, tools, options, stream });
  try {
    const result = await run([...history, { role: "user", content }], { signal, see() {} });
    const last = model.requests.at(-1);
    return { ...result, bodies, requests: model.requests, sent: textOf(last), lastResult: last.messages.at(-1).text };
  } finally {
    await waymark.close();
  }
}
