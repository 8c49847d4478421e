import type { AgentInputItem } from "@openai/agents";
import type { MessageFormat, PlainMessage } from "@x/harness";
import { hasSignature, keptBlocks, readContent, readRequest, textIn } from "../content.ts";

export function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    // The tool itself answers arguments that are not JSON.
    return json;
  }
}

/** An item that the app has to act on. */
export const isOwnCall = ({ type }: { type?: string }): boolean =>
  /^(?:function|shell|apply_patch|computer)_call$/.test(type ?? "");

export const shellLine = ({ commands }: { commands: string[] }): string => commands.join("\n");

const replyWith = (id: string, name: string, args: unknown): PlainMessage => ({
  role: "assistant",
  text: "",
  calls: [{ id, name, args }],
});

/** The SDK's own shell gives one output for each command. The status is that of the first to fail. */
function shellText({ output }: AgentInputItem & { type: "shell_call_output" }): string {
  const codes = output.map(({ outcome }) => (outcome.type === "exit" ? outcome.exitCode : null));
  const exitCode = codes.some((code) => code !== 0) ? codes.find((code) => code !== 0) : 0;
  const streams = output.flatMap(({ stdout, stderr }) => [stdout, stderr]).filter(Boolean);
  return JSON.stringify({ output: streams.join("\n"), exitCode });
}

function partOf(item: AgentInputItem): PlainMessage | undefined {
  switch (item.type) {
    case "function_call":
      return replyWith(item.callId, item.name, parsed(item.arguments));
    case "function_call_result":
      return { role: "tool", callId: item.callId, ...readContent(item.output) };
    case "shell_call":
      return replyWith(item.callId, "shell", { command: shellLine(item.action) });
    case "shell_call_output":
      return { role: "tool", callId: item.callId, text: shellText(item) };
    case "apply_patch_call":
      return replyWith(item.callId, "apply_patch", item.operation);
    case "apply_patch_call_output":
      return { role: "tool", callId: item.callId, text: item.output ?? "", isError: item.status === "failed" };
    case "reasoning":
      return {
        role: "assistant",
        text: "",
        thinking: textIn(item.content) || " ",
        isSigned: hasSignature(item.providerData),
      };
    default:
      // Any other item with no role, such as the call of a provider's tool, is a part of a reply.
      if (!("role" in item)) return { role: "assistant", text: "", holdsMore: true };
      if (item.role === "user") return readRequest(item.content);
      return item.role === "assistant" ? { role: item.role, text: textIn(item.content) } : undefined;
  }
}

export const FORMAT: MessageFormat<AgentInputItem> = {
  read(item): PlainMessage[] {
    const part = partOf(item);
    return part ? [part] : [];
  },
  withResults(item, texts, stubs) {
    const text = "callId" in item ? texts.get(String(item.callId)) : undefined;
    if (text === undefined) return item;
    if (item.type === "apply_patch_call_output") return { ...item, output: text };
    if (item.type === "shell_call_output") {
      const output = item.output.map((each, at) => ({ ...each, stdout: at === 0 ? text : "", stderr: "" }));
      return { ...item, output };
    }
    if (item.type !== "function_call_result") return item;
    const kept = keptBlocks<unknown>(item.output, stubs.has(item.callId));
    if (kept.length === 0) return { ...item, output: { type: "text" as const, text } };
    // A lone image or file has a shape that a list does not take, and so no room for text.
    return Array.isArray(item.output)
      ? ({ ...item, output: [{ type: "input_text", text }, ...kept] } as AgentInputItem)
      : item;
  },
  userMessage: (content) => ({ role: "user", content }),
  withoutReasoning(item) {
    // OpenAI rejects an item that has its id, if the reasoning before it is missing. A provider's call is known by its id.
    if (item.type === "reasoning") return undefined;
    return item.type === "hosted_tool_call" ? item : ({ ...item, id: undefined } as AgentInputItem);
  },
};
