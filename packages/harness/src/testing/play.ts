// Plays a script or a recording through a harness, and fails where a test that only looked at the end would pass.
import { describeError, type ToolRequest } from "@x/core";
import { type OwnResult, resultText } from "../conversation/own-tools.ts";
import type { Harness } from "../harness.ts";
import type { LoopOptions } from "../loop/options.ts";
import type { RecordedContext } from "../replay/sources.ts";
import { definitionsOf } from "../tools/tool.ts";
import { type ModelRequest, type Step, scriptedModel } from "./model.ts";
import { playTurn } from "./turn.ts";

/** Options of `playScript` and `playRecording`. */
export interface PlayOptions extends LoopOptions {
  /** Your own tools, by name. Each runs under the guard and the digest. */
  tools?: Readonly<Record<string, (args: never) => unknown>>;
  /** Lets Waymark refuse a call without failing the play. */
  allowRefused?: boolean;
  /** Lets the model stop before the script does. */
  allowUnused?: boolean;
}

/** What happened in a play. */
export interface Play {
  /** What the model was sent, in order. */
  requests: ModelRequest[];
  /** Its last text. */
  text: string;
  /** What the person was told. */
  notices: string[];
  /** The calls that Waymark refused or could not carry out, with their answers. */
  refused: Array<{ name: string; text: string }>;
  /** The calls of your own tools that threw, with what the model was told. */
  failed: Array<{ name: string; text: string }>;
}

/** Sends each prompt, and has the model take the steps in turn. It throws if a call is refused or a step is left over. */
export async function playScript(
  harness: Harness,
  script: { prompt: string | readonly string[]; steps: readonly Step[] },
  options: PlayOptions = {},
): Promise<Play> {
  const { tools = {}, allowRefused, allowUnused, ...how } = options;
  const model = scriptedModel(script.steps);
  const play: Play = { requests: model.requests, text: "", notices: [], refused: [], failed: [] };
  const loop = harness.loop({ typed: true, onNotice: (text) => play.notices.push(text), ...how });
  const own = Object.keys(tools).map((name) => ({ name, description: name, parameters: { type: "object" } }));
  const definitions = [...own, ...definitionsOf(loop.conversation.tools)];

  async function run(call: ToolRequest): Promise<string> {
    const { name, args } = call;
    const tool = Object.hasOwn(tools, name) && tools[name];
    let result: OwnResult;
    try {
      result = await (tool ? loop.runTool(call, (given) => tool(given as never)) : loop.conversation.call(name, args));
    } catch (error) {
      // As in every SDK, the model is told of a tool's error, and goes on.
      const text = `Error: ${describeError(error)}`;
      play.failed.push({ name, text });
      return text;
    }
    const text = resultText(result);
    if ("isError" in result && result.isError) play.refused.push({ name, text });
    if (play.refused.length > 0 && !allowRefused)
      throw new Error(`${name} was refused: ${text}\nGive allowRefused if that is meant.`);
    return text;
  }

  const stage = { loop, model, tools: definitions, history: [], run };
  try {
    for (const prompt of [script.prompt].flat()) play.text = await playTurn(stage, prompt);
  } finally {
    await loop.close();
  }
  const unused = script.steps.length - model.requests.length;
  if (unused > 0 && !allowUnused)
    throw new Error(`The model stopped with ${unused} of its steps unused. Give allowUnused if that is meant.`);
  return play;
}

/** A recording as a script. A run of user messages is one prompt, and a reply that was interrupted is given an end. */
function scriptOf({ messages }: RecordedContext): { prompt: string[]; steps: Step[] } {
  const script = { prompt: [] as string[], steps: [] as Step[] };
  let isRunning = false;
  let waiting: string[] = [];
  for (const message of messages) {
    if (message.role === "user") waiting.push(message.text);
    if (message.role !== "assistant") continue;
    if (waiting.length > 0 && isRunning) script.steps.push("");
    if (waiting.length > 0 || !isRunning) script.prompt.push(waiting.join("\n"));
    waiting = [];
    const calls = (message.calls ?? []).map(({ name = "", args }) => ({ name, args: args as Record<string, unknown> }));
    script.steps.push({ text: message.text, calls });
    isRunning = calls.length > 0;
  }
  return { ...script, steps: isRunning ? [...script.steps, ""] : script.steps };
}

/**
 * Plays a transcript of Pi, Codex or Claude Code, up to its first compaction. The host's tools give their recorded
 * results and run nothing, unless `tools` has one of that name. Waymark's own tools are really called.
 */
export async function playRecording(harness: Harness, file: string, options: PlayOptions = {}): Promise<Play> {
  const { readContexts } = await import("../replay/sources.ts");
  const [recorded] = readContexts(file);
  if (!recorded) throw new Error(`${file} holds no reply of a model.`);
  const calls = recorded.messages.flatMap((message) => (message.role === "assistant" && message.calls) || []);
  const hosts = calls.filter(({ name }) => !name?.startsWith("waymark"));
  const results = new Map(
    recorded.messages.flatMap((message) => (message.role === "tool" ? [[message.callId, message]] : [])),
  );
  const answerAs =
    (name: string) =>
    (args: unknown): unknown => {
      const at = hosts.findIndex((call) => call.name === name && JSON.stringify(call.args) === JSON.stringify(args));
      const [call] = at < 0 ? [] : hosts.splice(at, 1);
      const { text = "", exitCode } = results.get(call?.id ?? "") ?? {};
      return call?.kind === "shell" ? { output: text, exitCode } : text;
    };
  const tools = Object.fromEntries(hosts.map(({ name = "" }) => [name, answerAs(name)]));
  const kinds = Object.fromEntries(hosts.map(({ name, kind }) => [name, kind]));
  return playScript(harness, scriptOf(recorded), { kinds, ...options, tools: { ...tools, ...options.tools } });
}
