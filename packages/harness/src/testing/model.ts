/** A tool call that a model makes. */
export interface ModelCall {
  name: string;
  args?: Record<string, unknown>;
  /** For a script that reuses ids. By default each call gets a new one. */
  id?: string;
  /** As a step, it may have the `usage` of a whole reply. */
  usage?: ModelReply["usage"];
}

/** One message of a transcript. A tool's result has the call's `id` and the tool's `name`. */
export interface Message {
  role: "user" | "assistant" | "tool";
  text: string;
  calls?: ModelCall[];
  id?: string;
  name?: string;
  /** How many images it has, if any. Only `scriptedFetch` counts them. */
  images?: number;
}

/** What a model is sent. */
export interface ModelRequest {
  system: string;
  tools: ReadonlyArray<{ name: string; description: string; parameters: unknown }>;
  messages: readonly Message[];
}

/** What a model answers. With no calls, it has finished. */
export interface ModelReply {
  text?: string;
  calls?: ModelCall[];
  /** The share of the context window in use, in percent, or tokens. `scriptedFetch` takes the window to be 200,000. */
  usage?: number | { input: number; output: number };
  /** Reasoning, for `scriptedFetch`. */
  thinking?: string;
  /** A web search that the provider runs before it answers, for `scriptedFetch`. Chat Completions has none. */
  search?: string;
}

/** Anything that answers requests. */
export type Model = (request: ModelRequest) => Promise<ModelReply>;

/** A final text, one tool call, a whole reply, or a function that chooses one from the request. */
export type Step = string | ModelCall | ModelReply | ((request: ModelRequest) => string | ModelCall | ModelReply);

/** A model that follows a script, and remembers what it was sent. */
export interface ScriptedModel extends Model {
  /** A copy of each request, in order. */
  readonly requests: ModelRequest[];
  /** Answers a single prompt with the next step's text. It fits the harness's `complete` option. */
  complete(prompt: string): Promise<string>;
}

/** Makes a model that gives each step in turn, and throws if it is asked for more. */
export function scriptedModel(steps: readonly Step[]): ScriptedModel {
  const requests: ModelRequest[] = [];
  const model: Model = async (request) => {
    const step = steps[requests.length];
    requests.push(structuredClone(request));
    if (step === undefined)
      throw new Error(`The script has ${steps.length} steps, and the model was asked for another.`);
    const reply = typeof step === "function" ? step(request) : step;
    return typeof reply === "string"
      ? { text: reply }
      : "name" in reply
        ? { calls: [reply], usage: reply.usage }
        : reply;
  };
  const complete = async (text: string): Promise<string> =>
    (await model({ system: "", tools: [], messages: [{ role: "user", text }] })).text ?? "";
  return Object.assign(model, { requests, complete });
}
