import {
  type Agent,
  type AgentInputItem,
  type CallModelInputFilter,
  type RunContext,
  run,
  type Tool,
  tool,
} from "@openai/agents";
import type { Loop, MessageFormat, PlainMessage } from "@x/harness";
import { imagesIn, textIn } from "../content.ts";
import { CHILD_STEPS, joined, openWaymark, type Waymark, type WaymarkOptions } from "../open.ts";

export type { Waymark, WaymarkOptions };

// biome-ignore lint/suspicious/noExplicitAny: the SDK's own way to say any agent.
type AnyAgent = Agent<any, any>;

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    // The tool itself answers arguments that are not JSON.
    return json;
  }
}

const FORMAT: MessageFormat<AgentInputItem> = {
  read(item): PlainMessage[] {
    if (item.type === "function_call") {
      return [
        { role: "assistant", text: "", calls: [{ id: item.callId, name: item.name, args: parsed(item.arguments) }] },
      ];
    }
    if (item.type === "function_call_result")
      return [{ role: "tool", callId: item.callId, text: textIn(item.output), images: imagesIn(item.output) }];
    if (item.type === "reasoning") return [{ role: "assistant", text: "", thinking: textIn(item.content) || " " }];
    return "role" in item && item.role !== "system" ? [{ role: item.role, text: textIn(item.content) }] : [];
  },
  withResults(item, texts) {
    const text = item.type === "function_call_result" && texts.get(item.callId);
    return text ? { ...item, output: { type: "text" as const, text } } : item;
  },
  userMessage: (content) => ({ role: "user", content }),
};

function guarded(loop: Loop, own: Tool): Tool {
  if (own.type !== "function") return own;
  return {
    ...own,
    async invoke(context, input, details) {
      const call = { id: details?.toolCall?.callId ?? "", name: own.name, args: parsed(input) };
      const result = await loop.runTool(call, (args) =>
        own.invoke(context, args === call.args ? input : JSON.stringify(args), details),
      );
      return result.text ?? result.value;
    },
  };
}

function parts<A extends AnyAgent>(
  { loop }: Waymark,
  original: A,
): { agent: A; callModelInputFilter: CallModelInputFilter } {
  const ours = loop.conversation.tools.map(({ name, description, parameters }) =>
    tool({
      name,
      description,
      strict: false,
      parameters: { required: [], ...parameters, additionalProperties: true as const },
      execute: async (args, _context, details) =>
        (await loop.conversation.call(name, args, { signal: details?.signal })).text,
    }),
  );
  const agent = original.clone({ tools: [...original.tools.map((own) => guarded(loop, own)), ...ours] }) as A;

  // The SDK tells of no single reply, so each is counted from the run's totals when the next thing happens.
  let counted = { context: undefined as RunContext | undefined, input: 0, output: 0 };
  function countReply(text: string, hasCalls: boolean): Promise<void> | undefined {
    const { inputTokens = 0, outputTokens = 0 } = counted.context?.usage ?? {};
    const usage = { input: inputTokens - counted.input, output: outputTokens - counted.output };
    counted = { ...counted, input: inputTokens, output: outputTokens };
    return usage.input > 0 || !hasCalls ? loop.afterReply({ text, hasCalls, usage }) : undefined;
  }
  agent.on("agent_start", (context) => {
    counted = { context, input: context.usage.inputTokens, output: context.usage.outputTokens };
  });
  // Unlike a listener, a guardrail is waited for, so the run ends only once Waymark has.
  agent.outputGuardrails = [
    ...agent.outputGuardrails,
    {
      name: "waymark",
      async execute({ agentOutput }) {
        await countReply(typeof agentOutput === "string" ? agentOutput : JSON.stringify(agentOutput), false);
        return { tripwireTriggered: false, outputInfo: undefined };
      },
    },
  ];

  const callModelInputFilter: CallModelInputFilter = async ({ modelData, agent: running }) => {
    if (running !== agent) return modelData;
    await countReply("", true);
    const model = typeof agent.model === "string" ? agent.model : undefined;
    const { system, messages } = await loop.beforeRequest(modelData.input, FORMAT, { model });
    return { input: messages, instructions: joined(modelData.instructions, system) };
  };
  return { agent, callModelInputFilter };
}

/** Gives a copy of the agent with Waymark inside, and the filter to pass to `run` with it. One call is one conversation. */
export function withWaymark<A extends AnyAgent>(
  agent: A,
  options: WaymarkOptions = {},
): { agent: A; callModelInputFilter: CallModelInputFilter; waymark: Waymark } {
  const waymark = openWaymark("OpenAI Agents", options, async (child, { prompt, signal }) => {
    const { agent: helper, callModelInputFilter } = parts(child, agent.clone({ handoffs: [], outputType: "text" }));
    const { finalOutput } = await run(helper, prompt, { callModelInputFilter, signal, maxTurns: CHILD_STEPS });
    return String(finalOutput ?? "");
  });
  return { ...parts(waymark, agent), waymark };
}
