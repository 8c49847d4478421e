// A child agent is a Pi session in this process that loads no extensions and has no tools of its own. Each call goes
// through the parent's tools, so every gate on the parent, ours or another extension's, binds the child as well.
import { newId, WaymarkError } from "@x/core/internal";
import type { ChildRequest, RunChild } from "@x/harness";
import { beginRun } from "../events/prompt.ts";
import { prepareRequest } from "../events/request.ts";
import { endTurn } from "../events/turns.ts";
import type { ChildSession, Pi, ToolContext, ToolDefinition } from "../host.ts";
import { gistOf, reportUsage, textOf } from "../messages.ts";
import { type Agent, type Runtime, toolset } from "../runtime.ts";
import { GATEWAY, hiddenTools, PARENT_ONLY } from "./catalogue.ts";
import { startJob } from "./job.ts";

function proxies(runtime: Runtime, agent: Agent, ctx: ToolContext, { report }: ChildRequest): ToolDefinition[] {
  const hiddenDeclarations = hiddenTools();
  // A child is told of no tool that it lacks.
  const own = new Map(agent.conversation.tools.map((tool) => [tool.name, tool.description]));
  const tools = ctx.tools.filter(({ name }) => !PARENT_ONLY.includes(name));
  return tools.map(({ name, label, description, parameters, prepareArguments }) => ({
    ...{ name, label, description: own.get(name) ?? description, parameters, prepareArguments },
    ...(name === GATEWAY && { prepareLoadout: () => ({ hiddenDeclarations }) }),
    async execute(_id, args, signal) {
      report({ activity: `${name} ${gistOf(args, 48)}` });
      const { result, isError } = await runtime.caller.run({ agent }, () => ctx.executeTool(name, args, { signal }));
      return { content: result.content, details: result.details, isError };
    },
  }));
}

async function openSession(
  { pi, modules: { sdk } }: Runtime,
  ctx: ToolContext,
  customTools: ToolDefinition[],
  extension: (pi: Pi) => void,
): Promise<ChildSession> {
  const { cwd, model, thinkingLevel, modelRegistry: registry } = ctx;
  const agentDir = sdk.getAgentDir();
  const resourceLoader = new sdk.DefaultResourceLoader({
    ...{ cwd, agentDir, noExtensions: true, extensionFactories: [extension] },
    settingsManager: sdk.SettingsManager.create(cwd, agentDir, { projectTrusted: ctx.isProjectTrusted() }),
  } as never);
  await resourceLoader.reload();
  // Providers that extensions registered are known only to the parent.
  const modelRuntime = await sdk.ModelRuntime.create();
  for (const id of registry.getRegisteredProviderIds()) {
    const native = registry.getRegisteredNativeProvider(id);
    if (native) modelRuntime.registerNativeProvider(native);
    else modelRuntime.registerProvider(id, registry.getRegisteredProviderConfig(id));
  }
  const { session } = await sdk.createAgentSession({
    ...{ cwd, model, thinkingLevel, modelRuntime, resourceLoader, customTools },
    tools: customTools.map(({ name }) => name),
    settingsManager: sdk.SettingsManager.inMemory(pi.getSettings()),
    sessionManager: sdk.SessionManager.inMemory(cwd),
  });
  await session.bindExtensions({});
  return session;
}

async function answerOf(session: ChildSession, { prompt, signal }: ChildRequest): Promise<string> {
  const stop = (): void => void session.abort();
  signal.addEventListener("abort", stop);
  try {
    signal.throwIfAborted();
    await session.prompt(prompt, { expandPromptTemplates: false });
    // `prompt` resolves even when the model failed.
    const last = session.messages.findLast(({ role }) => role === "assistant");
    if (last?.stopReason !== "error" && last?.stopReason !== "aborted") return textOf(last ?? {});
    throw new WaymarkError("unavailable", `Its model failed: ${last.errorMessage ?? last.stopReason}`);
  } finally {
    signal.removeEventListener("abort", stop);
    session.dispose();
  }
}

/** Runs one child to its end, from inside a call of the spawn tool. */
export async function runChild(runtime: Runtime, request: ChildRequest): ReturnType<RunChild> {
  const call = runtime.caller.getStore()?.call;
  if (!call) throw new WaymarkError("unavailable", "A child can be started only by the spawn tool.");
  const task = call.ctx.sessionManager.getSessionId();
  const { notebook } = runtime.main.history;
  const conversation = runtime.harness.conversation({
    id: `${task}/${newId()}`,
    child: true,
    task,
    notebook,
    toolset: toolset(),
    startJob: (command) => startJob(runtime, command),
  });
  conversation.set({ ...runtime.modes, readOnly: request.readOnly });
  const agent: Agent = { conversation, pending: [], spawnCall: call.id };
  const usage = { input: 0, output: 0 };

  function follow(child: Pi): void {
    child.on("before_agent_start", async (event) => {
      // Its tools are proxies, which say nothing of how the real ones are to be used.
      const { toolSnippets, toolGuidelines, promptGuidelines } = runtime.promptOptions ?? {};
      Object.assign(event.systemPromptOptions, structuredClone({ toolSnippets, toolGuidelines, promptGuidelines }));
      const started = await conversation.start();
      const relevant = await conversation.userMessage({ text: request.prompt, typed: false });
      return beginRun(event, runtime.showNotices([...started, ...relevant]));
    });
    child.on("context_with_system", (event, ctx) => prepareRequest(runtime, agent, event, ctx));
    child.on("turn_end", (event, ctx) => {
      const { input = 0, cacheRead = 0, cacheWrite = 0, output = 0 } = event.message.usage ?? {};
      usage.input += input + cacheRead + cacheWrite;
      usage.output += output;
      request.report({ usage: { ...usage } });
      reportUsage(runtime.pi, "subagent", event.message);
      return endTurn(runtime, agent, event, ctx);
    });
    child.on("session_compact", () => conversation.contextCut());
  }

  runtime.children.add(agent);
  try {
    const session = await openSession(runtime, call.ctx, proxies(runtime, agent, call.ctx, request), follow);
    return { text: await answerOf(session, request), usage };
  } finally {
    runtime.children.delete(agent);
    await conversation.close();
  }
}
